// The board and the counts after any number of a search's steps.

export const isChoice = ({ event }) => event === "guess" || event === "last-option";

const bit = (digit) => 1 << (digit - 1);

export class Replay {
  /** `steps` are the server's records, `givens` has a digit or 0 for each cell, and `marks` its stated candidates. */
  constructor(steps, givens, marks, [boxRows, boxColumns]) {
    Object.assign(this, { steps, givens, marks, side: boxRows * boxColumns });
    const { side } = this;
    /** The row, column and box of each cell, as the server names them. */
    this.houses = givens.map((_, cell) => {
      const [row, column] = [Math.floor(cell / side), cell % side];
      const box = Math.floor(row / boxRows) * boxRows + Math.floor(column / boxColumns);
      return [`row ${row + 1}`, `column ${column + 1}`, `box ${box + 1}`];
    });
    this.#rewind();
  }

  /** The step that was taken last, if any. */
  get step() {
    return this.steps[this.position - 1];
  }

  /** Goes to just after this many steps, or to the end. To go back it starts again, which takes milliseconds. */
  seek(position) {
    if (position < this.position) this.#rewind();
    while (this.position < Math.min(position, this.steps.length)) this.#take(this.steps[this.position++]);
  }

  /** For each cell, the digits that neither a peer nor an elimination has ruled out. A filled cell has none. */
  candidates() {
    const held = {};
    this.digits.forEach((digit, cell) => {
      if (digit) for (const house of this.houses[cell]) held[house] |= bit(digit);
    });
    const ruledOut = this.houses.map(([row, column, box]) => held[row] | held[column] | held[box]);
    for (const { event, cell, digit } of this.inForce) {
      if (event === "eliminate") ruledOut[cell] |= bit(digit);
    }
    const isAllowed = (cell) => (digit) => !this.digits[cell] && !(ruledOut[cell] & bit(digit));
    return this.marks.map((digits, cell) => digits.filter(isAllowed(cell)));
  }

  #rewind() {
    this.position = 0;
    this.digits = [...this.givens];
    /** The choices and deductions that have not been undone, oldest first. */
    this.inForce = [];
    this.counts = { guess: 0, "last-option": 0, place: 0, eliminate: 0, "dead-end": 0, undo: 0, solution: 0 };
  }

  #take(step) {
    this.counts[step.event]++;
    if (step.event === "undo") {
      this.#undoChoice();
    } else if (step.event === "eliminate") {
      this.inForce.push(step);
    } else if (step.event === "place" || isChoice(step)) {
      this.inForce.push(step);
      this.digits[step.cell] = step.digit;
    }
  }

  #undoChoice() {
    let step;
    do {
      step = this.inForce.pop();
      if (step.event !== "eliminate") this.digits[step.cell] = 0;
    } while (!isChoice(step));
  }
}
