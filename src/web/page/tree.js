// A search's tree of choices, drawn on a canvas as far as it has grown.

import { isChoice } from "./replay.js";

/** In pixels: the border round the tree, and the room that a node needs for its dot and for its label. */
const MARGIN = 10;
const ROOM_FOR_DOT = 5;
const ROOM_FOR_LABEL = { across: 56, down: 18 };

/** A small tree is not stretched beyond this many pixels between its nodes. */
const WIDEST_GAP = 90;

export class Tree {
  /**
   * The nodes lie in the order of their birth, so a node's subtree is the run from it up to its `end`, and the tree
   * at any moment is a leading run. Each leaf has a column of its own, and a node stands over its leaves.
   */
  constructor(steps, labelOf) {
    this.labelOf = labelOf;
    this.nodes = [{ index: 0, bornAt: 0, depth: 0, deepest: 0, column: 0, end: Infinity, undoneAt: Infinity }];
    let [current] = this.nodes;
    steps.forEach((step, index) => {
      if (isChoice(step)) {
        current = this.#add(current, step, index + 1);
      } else if (step.event === "undo") {
        Object.assign(current, { end: this.nodes.length, undoneAt: index + 1 });
        current.parent.deepest = Math.max(current.parent.deepest, current.deepest);
        current = current.parent;
      } else if (step.event === "dead-end" || step.event === "solution") {
        Object.assign(current, { fate: step.event, fateAt: index + 1 });
      }
    });
    this.depth = this.nodes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
  }

  #add(parent, step, bornAt) {
    const column = this.nodes.at(-1).column + (step.option > 1 ? 1 : 0);
    const [index, depth] = [this.nodes.length, parent.depth + 1];
    const node = { index, parent, step, bornAt, depth, deepest: depth, column, end: Infinity, undoneAt: Infinity };
    this.nodes.push(node);
    return node;
  }

  /** Draws the tree as it is after `position` steps, in the colours of the canvas's style. */
  draw(canvas, position) {
    const { clientWidth: width, clientHeight: height } = canvas;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const colour = (name) => style.getPropertyValue(`--${name}`);

    const count = this.nodes.findLastIndex(({ bornAt }) => bornAt <= position) + 1;
    const columns = this.nodes[count - 1].column + 1;
    const across = Math.min(WIDEST_GAP, (width - 2 * MARGIN) / columns);
    const down = Math.min(WIDEST_GAP / 2, (height - 2 * MARGIN) / this.depth);
    const lastColumn = (node) => this.nodes[Math.min(node.end, count) - 1].column;
    const x = (node) => width / 2 + (across * (node.column + lastColumn(node) + 1 - columns)) / 2;
    const y = (depth) => MARGIN + down * depth;
    const join = (node) => {
      pen.moveTo(x(node.parent), y(node.parent.depth));
      pen.lineTo(x(node), y(node.depth));
    };
    const dot = (node, name, radius) => {
      pen.beginPath();
      pen.arc(x(node), y(node.depth), radius, 0, 2 * Math.PI);
      pen.fillStyle = colour(name);
      pen.fill();
    };

    // A finished subtree that is narrower than a pixel or two is one stroke, so a vast tree draws quickly.
    for (let index = 1; index < count; ) {
      const node = this.nodes[index];
      const isThin = node.end <= count && (lastColumn(node) - node.column + 1) * across < 2;
      join(node);
      if (isThin) pen.lineTo(x(node), y(node.deepest));
      index = isThin ? node.end : index + 1;
    }
    Object.assign(pen, { strokeStyle: colour("edge"), lineWidth: 1 / devicePixelRatio }).stroke();

    let current = this.nodes[count - 1];
    while (current.undoneAt <= position) current = current.parent;
    pen.beginPath();
    for (let node = current; node.parent; node = node.parent) join(node);
    Object.assign(pen, { strokeStyle: colour("link"), lineWidth: 2.5, lineCap: "round" }).stroke();

    const fateColour = ({ fate, fateAt }) => fateAt <= position && (fate === "solution" ? "good" : "bad");
    const roomy = across >= ROOM_FOR_DOT ? this.nodes.slice(0, count) : [];
    for (const node of roomy) dot(node, fateColour(node) || "edge", fateColour(node) ? 3 : 2);
    dot(current, fateColour(current) || "link", 5);
    if (across < ROOM_FOR_LABEL.across || down < ROOM_FOR_LABEL.down) return;

    Object.assign(pen, { font: `11px ${style.fontFamily}`, textAlign: "center", lineWidth: 3, lineJoin: "round" });
    Object.assign(pen, { fillStyle: colour("ink"), strokeStyle: colour("paper") });
    for (const node of roomy.slice(1)) {
      const label = [this.labelOf(node.step), x(node), y(node.depth) - 7];
      pen.strokeText(...label);
      pen.fillText(...label);
    }
  }
}
