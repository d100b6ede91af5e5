//! The linear constraints of a variant's primitives.

use good_lp::{Constraint, Expression, ProblemVariables, Variable, variable};

use crate::variant::mask::{Mask, iterate_digits};
use crate::variant::primitive::Primitive;
use crate::{Cell, Digit, Shape};

/// Returns the constraints of `primitive`, and adds the auxiliary `variables` that they need.
/// `holds` gives the 0/1 variable of a cell and a digit.
pub fn linearize_primitive(
    primitive: &Primitive,
    shape: Shape,
    variables: &mut ProblemVariables,
    holds: impl Fn(Cell, Digit) -> Variable,
) -> Vec<Constraint> {
    let digits = shape.digits().iter();
    let count_digit =
        |cells: &[Cell], digit| cells.iter().map(|&cell| holds(cell, digit)).sum::<Expression>();
    let holds_any =
        |cell, mask: Mask| iterate_digits(mask).map(|it| holds(cell, it)).sum::<Expression>();
    match primitive {
        Primitive::House(cells) => digits.map(|digit| count_digit(cells, digit).eq(1)).collect(),
        Primitive::Distinct(cells, sets) => {
            let Some(sets) = sets.list(shape.side(), cells.len()) else {
                return digits.map(|digit| count_digit(cells, digit).leq(1)).collect();
            };
            // One set is selected, and each digit occurs as often as it does in that set.
            let selectors = variables.add_vector(variable().binary(), sets.len());
            let link_digit = |digit: Digit| {
                let pairs = sets.iter().zip(&selectors);
                let with_digit = pairs.filter(|(set, _)| *set >> digit.index() & 1 == 1);
                count_digit(cells, digit).eq(with_digit.map(|(_, &it)| it).sum::<Expression>())
            };
            digits.map(link_digit).chain([selectors.iter().sum::<Expression>().eq(1)]).collect()
        }
        // Each digit of the first cell needs a related digit in the second.
        &Primitive::Binary([a, b], relation) => {
            digits.map(|it| holds_any(b, relation.0[it.index()]).geq(holds(a, it))).collect()
        }
        Primitive::Linear(terms, sum) => {
            let mut total = Expression::default();
            for &(cell, coefficient) in terms {
                for digit in digits.clone() {
                    total.add_mul(coefficient * i32::from(digit.get()), holds(cell, digit));
                }
            }
            vec![total.eq(*sum)]
        }
        // One unit flows from the start, along edges that have the digit of their cell.
        Primitive::Automaton(automaton) => {
            let mut surpluses = vec![Expression::default(); automaton.node_count];
            surpluses[0] += 1;
            let (mut constraints, mut last_source) = (Vec::new(), 0);
            for (cell, edges) in &automaton.layers {
                for edge in edges {
                    let flow = variables.add(variable().binary());
                    constraints.push(holds_any(*cell, edge.digits).geq(flow));
                    surpluses[edge.source as usize] -= flow;
                    surpluses[edge.target as usize] += flow;
                    last_source = edge.source as usize;
                }
            }
            constraints.extend(surpluses.into_iter().take(last_source + 1).map(|it| it.eq(0)));
            constraints
        }
    }
}
