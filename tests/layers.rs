//! The modules of each crate depend on one another in one direction.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Graph = BTreeMap<String, BTreeSet<String>>;

/// The path within `folder`, and the code without its comments, of each Rust file there.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().display().to_string();
        if path.is_dir() {
            found.extend(
                sources(&path).into_iter().map(|(file, code)| (format!("{name}/{file}"), code)),
            );
        } else if name.ends_with(".rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code =
                text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
            found.push((name, code.collect()));
        }
    }
    found
}

fn sources_of(folder: &str) -> Vec<(String, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of a path, or of each path in `{a::b, c::{d, e}}`.
fn first_names(path: &str) -> Vec<&str> {
    let (mut names, mut depth) = (Vec::from_iter(words(path).next()), 0);
    for (at, symbol) in path.char_indices().take_while(|_| path.starts_with('{')) {
        depth += i32::from(symbol == '{') - i32::from(symbol == '}');
        match (symbol, depth) {
            (_, 0) => break,
            (',', 1) if !path[at + 1..].trim_start().starts_with('}') => {
                names.extend(words(&path[at..]).next());
            }
            _ => {}
        }
    }
    names
}

/// The top-level modules that each one uses, directly or by a name that the root re-exports.
fn imports(sources: &[(String, String)]) -> Graph {
    let is_root = |file: &str| ["lib.rs", "main.rs"].contains(&file);
    let mut homes = BTreeMap::new();
    for (_, root) in sources.iter().filter(|(file, _)| is_root(file)) {
        for statement in root.split("use ").skip(1).filter_map(|rest| rest.split(';').next()) {
            let mut names = words(statement).skip_while(|&name| name == "crate" || name == "self");
            let home = names.next().unwrap();
            homes.extend(names.map(|name| (name, home)));
        }
    }
    let mut graph = Graph::new();
    for (file, code) in sources.iter().filter(|(file, _)| !is_root(file)) {
        let module = words(file).next().unwrap();
        let depth = file.trim_end_matches("/mod.rs").split('/').count();
        let own_code = code.split("#[cfg(test)]").next().unwrap();
        let up = "super::".repeat(depth);
        let paths = code.split("crate::").skip(1).chain(own_code.split(&up).skip(1));
        let used = paths.flat_map(first_names).map(|name| *homes.get(name).unwrap_or(&name));
        let used = used.filter(|&other| other != module).map(str::to_owned);
        graph.entry(module.to_owned()).or_default().extend(used);
    }
    graph
}

/// The modules that are on a cycle, or that use one that is.
fn cyclic(mut graph: Graph) -> Vec<String> {
    loop {
        let left: BTreeSet<String> = graph.keys().cloned().collect();
        graph.retain(|_, used| !used.is_disjoint(&left));
        if graph.len() == left.len() {
            return left.into_iter().collect();
        }
    }
}

#[test]
fn neither_crate_has_an_import_cycle() {
    for folder in ["src", "solvers/src"] {
        let graph = imports(&sources_of(folder));
        assert!(graph.values().flatten().count() > 5, "{graph:?}");
        assert_eq!(cyclic(graph.clone()), [""; 0], "{graph:#?}");
    }
}

/// Returns the imports among the children of the module at `path`, such as `formats/parse`.
fn find_inner_imports(root: &str, path: &str) -> Graph {
    let prefix = format!("outside::{}::", path.replace('/', "::"));
    let to_crate_source = |(file, code): (String, String)| {
        let file = if file == "mod.rs" { "lib.rs".to_owned() } else { file };
        (file, code.replace("crate::", "outside::").replace(&prefix, "crate::"))
    };
    let sources = sources_of(&format!("{root}/{path}"));
    imports(&Vec::from_iter(sources.into_iter().map(to_crate_source)))
}

#[test]
fn no_module_of_the_program_has_an_import_cycle_inside_it() {
    for module in ["analysis", "figures", "report", "results", "study", "web"] {
        let graph = find_inner_imports("src", module);
        assert!(graph.values().flatten().count() > 5, "{module}: {graph:?}");
        assert_eq!(cyclic(graph.clone()), [""; 0], "{module}: {graph:#?}");
    }
}

#[test]
fn no_module_of_the_library_has_an_import_cycle_inside_it() {
    let (mut cycles, mut import_count) = (BTreeMap::new(), 0);
    for (file, _) in sources_of("solvers/src") {
        let Some(path) = file.strip_suffix("/mod.rs") else { continue };
        let graph = find_inner_imports("solvers/src", path);
        import_count += graph.values().flatten().count();
        let modules = cyclic(graph);
        cycles.extend((!modules.is_empty()).then(|| (path.to_owned(), modules)));
    }
    assert!(import_count > 200, "{import_count} imports were found");
    assert!(cycles.is_empty(), "{cycles:?}");
}

#[test]
fn a_cycle_is_found_however_it_is_written() {
    for (back, expected) in [
        ("use crate::a::X;", 2),
        ("use crate::{c::{a, d}, a::X};", 2),
        ("fn f(x: crate::X) {}", 2),
        ("use super::super::a;", 2),
        ("use crate::c::{d, a}; use super::a;", 0),
    ] {
        let files = [("lib.rs", "pub use a::{X, Y};"), ("a.rs", "use super::b;"), ("b/x.rs", back)];
        let files = files.map(|(file, code)| (file.to_owned(), code.to_owned()));
        assert_eq!(cyclic(imports(&files)).len(), expected, "{back}");
    }
}

#[test]
fn measuring_and_analysis_are_apart_and_the_interfaces_are_on_top() {
    let graph = imports(&sources_of("src"));
    assert!(!graph["study"].contains("analysis") && !graph["analysis"].contains("study"));
    assert!(graph.iter().all(|(module, used)| module == "commands" || !used.contains("console")));
    for (file, code) in sources_of("src").iter().filter(|(file, _)| !file.starts_with("commands/"))
    {
        let names_flag =
            code.split(" --").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        assert!(!code.contains("clap") && !names_flag, "{file} knows the command line");
    }
}
