//! Compares two JSON Schemas of the protocol by what each promises a client.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::list;

/// The fields that tell variants apart.
const TAGS: [&str; 2] = ["type", "game"];

struct Promises<'a> {
    schema: &'a Value,
    made: BTreeSet<String>,
    /// Objects in a request, with each field that they must have.
    demands: BTreeSet<(String, String)>,
}

pub(super) fn breaks(released: &Value, present: &Value) -> Vec<String> {
    let (old, new) = (Promises::of(released), Promises::of(present));
    let was_there = |path: &String| old.made.contains(&format!("{path} exists"));
    let demanded = new.demands.difference(&old.demands).filter(|(path, _)| was_there(path));
    let lost = old.made.difference(&new.made).map(|promise| format!("no longer so: {promise}"));
    lost.chain(demanded.map(|(path, field)| format!("{path} now needs {field}"))).collect()
}

impl<'a> Promises<'a> {
    fn of(schema: &'a Value) -> Self {
        let mut promises = Self { schema, made: BTreeSet::new(), demands: BTreeSet::new() };
        for side in ["Request", "Reply"] {
            promises.note(side, &schema["$defs"][side]);
        }
        promises
    }

    /// Returns the JSON types that a value at this path can have.
    fn note(&mut self, path: &str, node: &'a Value) -> BTreeSet<&'a str> {
        let tags = TAGS.iter().filter_map(|tag| node["properties"][tag]["const"].as_str());
        let path = tags.fold(path.to_owned(), |path, tag| format!("{path}({tag})"));
        self.made.insert(format!("{path} exists"));
        let mut types: BTreeSet<_> =
            list(&node["type"]).iter().chain([&node["type"]]).filter_map(Value::as_str).collect();
        let named = node["$ref"].as_str().and_then(|name| self.schema.pointer(&name[1..]));
        for part in ["oneOf", "anyOf", "allOf"].iter().flat_map(|key| list(&node[key])).chain(named) {
            types.extend(self.note(&path, part));
        }
        for word in list(&node["enum"]).iter().chain(node.get("const")) {
            self.made.insert(format!("{path} can be {word}"));
        }
        let fields =
            node["properties"].as_object().into_iter().flatten().map(|(name, it)| (format!(".{name}"), it));
        let elements = ["items", "additionalProperties"].into_iter().filter_map(|key| node.get(key));
        for (step, inner) in fields.chain(elements.filter(|it| it.is_object()).map(|it| ("[]".into(), it))) {
            let types = self.note(&format!("{path}{step}"), inner);
            self.made.insert(format!("{path}{step} is {types:?}"));
        }
        for field in list(&node["required"]) {
            if path.starts_with("Request") {
                self.demands.insert((path.clone(), field.to_string()));
            } else {
                self.made.insert(format!("{path} always has {field}"));
            }
        }
        types
    }
}

#[test]
fn a_removal_or_a_new_type_is_a_break_and_an_addition_is_not() {
    let released = cardroom_protocol::schema();
    let breaks_after = |edit: fn(&mut Value)| {
        let mut edited = released.clone();
        edit(&mut edited["$defs"]);
        breaks(&released, &edited).join("\n")
    };
    fn bet(types: &mut Value) -> &mut Value {
        let mut commands = types["Request"]["oneOf"].as_array_mut().unwrap().iter_mut();
        commands.find(|command| command["properties"]["type"]["const"] == "bet").unwrap()
    }
    assert_eq!(breaks_after(|types| types["You"]["properties"]["luck"] = json!({ "type": "number" })), "");
    assert!(
        breaks_after(|types| types["You"]["properties"]["prompt"]["type"] = json!("string"))
            .contains("you.prompt is")
    );
    assert!(
        breaks_after(|types| drop(types["HandView"]["properties"]["soft"].take()))
            .contains("hands[].soft is")
    );
    assert!(
        breaks_after(|types| types["You"]["required"] = json!([])).contains(r#"you always has "actions""#)
    );
    assert!(breaks_after(|types| drop(bet(types).take())).contains("Request(bet) exists"));
    assert!(breaks_after(|types| bet(types)["required"] = json!(["seed"])).contains(r#"now needs "seed""#));
}
