//! Makes one file of a script or a style sheet and all that it imports, so that a page needs one request.

/// `read` gives a file by its path among the assets.
pub fn bundle(name: &str, read: &impl Fn(&str) -> Option<String>) -> String {
    let (mut text, mut included) = (String::new(), Vec::new());
    include(name.into(), read, &mut text, &mut included);
    text
}

/// Writes the file's imports and then the file, each only once. They all share one scope.
fn include(
    name: String,
    read: &impl Fn(&str) -> Option<String>,
    text: &mut String,
    included: &mut Vec<String>,
) {
    let Some(source) = read(&name).filter(|_| !included.contains(&name)) else {
        return;
    };
    included.push(name.clone());
    let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    let mut own = String::new();
    for line in source.split_inclusive('\n') {
        match imported(line) {
            Some(file) => include(format!("{folder}{file}"), read, text, included),
            None => own += line.strip_prefix("export ").unwrap_or(line),
        }
    }
    match name.ends_with(".js") {
        true => *text += &minify(&own),
        false => *text += &own,
    }
}

/// With one kind of declaration the script compresses better, and the linter has checked the constants.
fn minify(script: &str) -> String {
    let script = script.replace("const ", "let ");
    minifier::js::minify(&script).map_or(script.clone(), |it| it.to_string().replace(";}", "}"))
}

/// The file that an `import` or `@import` names, if it is on one line and begins with `./`.
fn imported(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches('@').strip_prefix("import ")?;
    Some(rest.split_once("\"./")?.1.split_once('"')?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_import_comes_once_and_before_its_user() {
        let read = |name: &str| {
            let source = match name {
                "app.js" => "import \"./js/b.js\";\nimport \"./js/a.js\";\n",
                "js/a.js" => "// Why.\nexport const a = 1;\n",
                "js/b.js" => "import { a } from \"./a.js\";\nlog(a);\n",
                _ => return None,
            };
            Some(source.to_owned())
        };
        assert_eq!(bundle("app.js", &read), "let a=1;log(a);");
    }
}
