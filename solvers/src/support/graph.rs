//! Connectivity of small undirected graphs.

/// Returns whether `edges` connect all `nodes`, which are distinct. It takes quadratic time.
pub fn is_connected<T: Copy + PartialEq>(nodes: &[T], edges: &[[T; 2]]) -> bool {
    let mut reached = Vec::from_iter(nodes.first().copied());
    let mut index = 0;
    while let Some(&node) = reached.get(index) {
        for &[a, b] in edges.iter().filter(|edge| edge.contains(&node)) {
            let neighbor = if a == node { b } else { a };
            if !reached.contains(&neighbor) {
                reached.push(neighbor);
            }
        }
        index += 1;
    }
    reached.len() == nodes.len()
}
