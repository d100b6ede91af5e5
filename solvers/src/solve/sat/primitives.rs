//! The clauses of a variant's primitives.

use rustsat::solvers::Solve;
use rustsat::types::Lit;
use rustsat_cadical::CaDiCaL;

use crate::variant::automaton::Automaton;
use crate::variant::mask::{Mask, iterate_digits};
use crate::variant::primitive::Primitive;
use crate::{Cell, Digit, Shape};

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The most partial sums that the equations of one puzzle may have, which bounds the memory.
const MAX_PARTIAL_SUMS: usize = 1 << 19;

/// The literal that says that `cell` holds `digit`.
pub fn to_literal(shape: Shape, cell: Cell, digit: Digit) -> Lit {
    Lit::positive((cell.index() * shape.side() + digit.index()) as u32)
}

/// Adds the clauses of primitives, with auxiliary variables after those of the cells.
pub struct Encoder {
    shape: Shape,
    variable_count: usize,
    partial_sum_count: usize,
}

impl Encoder {
    pub fn new(shape: Shape) -> Encoder {
        Encoder { shape, variable_count: shape.area() * shape.side(), partial_sum_count: 0 }
    }

    pub fn add_primitive(&mut self, cadical: &mut CaDiCaL, primitive: &Primitive) -> Fallible<()> {
        let shape = self.shape;
        match primitive {
            Primitive::House(cells) => {
                self.add_distinct(cadical, cells, Some(&[shape.digits().bits() as Mask]))
            }
            Primitive::Distinct(cells, sets) => {
                self.add_distinct(cadical, cells, sets.list(shape.side(), cells.len()))
            }
            // The support encoding: each digit of either cell needs a related digit in the other.
            &Primitive::Binary([a, b], relation) => {
                for (a, b, relation) in [(a, b, relation), (b, a, relation.transpose())] {
                    for digit in shape.digits().iter() {
                        let support = iterate_digits(relation.0[digit.index()]);
                        let support = support.map(|other| to_literal(shape, b, other));
                        cadical
                            .add_clause(support.chain([!to_literal(shape, a, digit)]).collect())?;
                    }
                }
                Ok(())
            }
            Primitive::Linear(terms, sum) => {
                let automaton = self.unroll_equation(terms, *sum)?;
                self.add_automaton(cadical, &automaton)
            }
            Primitive::Automaton(automaton) => self.add_automaton(cadical, automaton),
        }
    }

    /// Allocates `count` variables, and returns the function from an index to its literal.
    fn add_variables(&mut self, count: usize) -> impl Fn(usize) -> Lit + use<> {
        let first = self.variable_count;
        self.variable_count += count;
        move |index| Lit::positive((first + index) as u32)
    }

    /// Each digit is in at most one cell. One variable for each of `sets` selects the digits.
    fn add_distinct(
        &mut self,
        cadical: &mut CaDiCaL,
        cells: &[Cell],
        sets: Option<&[Mask]>,
    ) -> Fallible<()> {
        let (shape, listed) = (self.shape, sets.unwrap_or_default());
        let is_selected = self.add_variables(listed.len());
        for digit in shape.digits().iter() {
            let literals = Vec::from_iter(cells.iter().map(|&cell| to_literal(shape, cell, digit)));
            for (index, &one) in literals.iter().enumerate() {
                literals[..index]
                    .iter()
                    .try_for_each(|&it| cadical.add_clause_ref(&[!one, !it]))?;
            }
            if sets.is_none() {
                continue;
            }
            // The digit is in a cell exactly if it is in a selected set.
            let with_digit = (0..listed.len()).filter(|&it| listed[it] >> digit.index() & 1 == 1);
            let selectors = Vec::from_iter(with_digit.map(&is_selected));
            for (premises, options) in [(&literals, &selectors), (&selectors, &literals)] {
                for &premise in premises {
                    cadical.add_clause(options.iter().copied().chain([!premise]).collect())?;
                }
            }
        }
        Ok(())
    }

    /// Returns the decision diagram of a linear equation, whose states are its partial sums.
    fn unroll_equation(&mut self, terms: &[(Cell, i32)], sum: i32) -> Fallible<Automaton> {
        // A term is measured from its minimum, so that no partial sum is negative.
        let side = self.shape.side() as i32;
        let get_minimum = |coefficient: i32| coefficient.min(coefficient * side);
        let target = sum - terms.iter().map(|term| get_minimum(term.1)).sum::<i32>();
        let mut widths = vec![0; terms.len() + 1];
        for (index, term) in terms.iter().enumerate().rev() {
            widths[index] = widths[index + 1] + term.1.abs() * (side - 1);
        }
        let count_states = |&rest: &i32| rest.min(widths[0] - rest) as usize + 1;
        self.partial_sum_count += widths.iter().map(count_states).sum::<usize>();
        if self.partial_sum_count > MAX_PARTIAL_SUMS {
            return Err(format!(
                "the equations exceed the limit of {MAX_PARTIAL_SUMS} partial sums"
            )
            .into());
        }
        let step = |state: usize, index: usize, value| {
            let next = state as i32 + terms[index].1 * value - get_minimum(terms[index].1);
            (target - widths[index + 1]..=target).contains(&next).then_some(next as usize)
        };
        let cells = Vec::from_iter(terms.iter().map(|term| term.0));
        Ok(Automaton::unroll(&cells, side as usize, step, |state| state as i32 == target))
    }

    /// One variable for each node says that the path passes it. From such a node, the cell has the
    /// digit of an edge, and the path passes the target of that edge.
    fn add_automaton(&mut self, cadical: &mut CaDiCaL, automaton: &Automaton) -> Fallible<()> {
        let (shape, is_passed) = (self.shape, self.add_variables(automaton.node_count));
        let start = if automaton.accepts_any { vec![is_passed(0)] } else { Vec::new() };
        cadical.add_clause_ref(&start[..])?;
        for (cell, edges) in &automaton.layers {
            for edges in edges.chunk_by(|a, b| a.source == b.source) {
                let source = is_passed(edges[0].source as usize);
                let mut options = vec![!source];
                for edge in edges {
                    for literal in
                        iterate_digits(edge.digits).map(|it| to_literal(shape, *cell, it))
                    {
                        cadical.add_clause_ref(&[
                            !source,
                            !literal,
                            is_passed(edge.target as usize),
                        ])?;
                        options.push(literal);
                    }
                }
                cadical.add_clause_ref(&options[..])?;
            }
        }
        Ok(())
    }
}
