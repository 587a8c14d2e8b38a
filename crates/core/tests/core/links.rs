//! Links contain the complete setup, tolerate chat and Markdown formatting, and report corruption.

use base64::Engine;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wavebreak_core::{BattleConfig, BotConfig, Revision};
use wavebreak_params::{Param, ParamType, StructDescriptor, ValueRange};

use super::*;

fn create_customized_setup() -> Setup {
    create_setup(json!({
        "bots": [
            { "preset": "guess-factor", "name": "Ünï <b>", "drive": { "distance": 333.25 }, "gun": { "power": 1.95 } },
            { "chain": [{ "when": { "kind": "distance", "max": 90 }, "drive": "spinning" }], "start": { "x": 50 } },
        ],
        "seed": 4294967295u32,
        "field": { "width": 1000 },
    }))
}

#[test]
fn link_decodes_after_chat_and_markdown_formatting() {
    let link = create_customized_setup().encode_link();
    let (head, tail) = link.split_at(40);
    let formatted_links = [
        link.clone(),
        link[1..].to_owned(),
        format!("https://example.org/any/path?x=1{link}"),
        format!("  {head}\r\n  {tail}\n"),
        format!("[a battle](http://localhost:8080/{link})."),
        format!("See https://example.org/{link}. It is #1 for me"),
        format!("<https://example.org/{link}>"),
        format!("_https://example.org/{link}_"),
        format!("https%3A%2F%2Fexample.org%2F%23{}", link[1..].replace('-', "%2D")),
    ];
    for text in formatted_links {
        assert_eq!(
            Setup::parse_text(&text).unwrap().get_resolved_json(),
            create_customized_setup().get_resolved_json(),
            "{text}"
        );
    }
}

#[test]
fn corrupted_link_never_decodes_to_different_setup() {
    let link = create_customized_setup().encode_link();
    let truncated = (1..link.len()).map(|length| link[..length].to_owned());
    let mutated =
        (4..link.len()).map(|offset| format!("{}x{}", &link[..offset], &link[offset + 1..]));
    for text in truncated.chain(mutated) {
        match Setup::parse_text(&text) {
            Ok(decoded) => assert_eq!(
                decoded.get_resolved_json(),
                create_customized_setup().get_resolved_json()
            ),
            Err(error) => assert_eq!(error.location, "the link", "{text}"),
        }
    }
}

#[test]
fn invalid_link_error_states_cause() {
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 50 << 20], 1);
    let cases = [
        ("#v2.AAAA".to_owned(), "newer than this Wavebreak"),
        ("https://example.org/arena/".to_owned(), "contains no battle"),
        (
            format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb)),
            "decompresses to more than 1 MB",
        ),
    ];
    for (link, expected) in cases {
        assert!(Setup::parse_text(&link).err().unwrap().cause.contains(expected), "{expected}");
    }
}

/// Returns a document like the one that Share creates: with a start time, its fingerprint and a
/// view.
fn create_shared_document(setup: Setup) -> BattleDocument {
    let mut document = BattleDocument::from(setup);
    document.view = json!({
        "overlays": [["trail", "waves", "factors", "prediction", "escape"], ["trail", "radar"]],
        "inspectors": ["histogram", "stats"],
    });
    let timeline = seek_timeline(&document, BattleTime { round: 2, turn: 137 });
    document.with_current_time(timeline.get_battle())
}

#[test]
fn link_stores_time_and_view_and_detects_fingerprint_mismatch() {
    let original = create_shared_document(create_customized_setup());
    let mut decoded = BattleDocument::parse_text(&original.encode_link()).unwrap();
    assert_eq!((decoded.start_time, &decoded.view), (original.start_time, &original.view));
    let timeline = seek_timeline(&decoded, decoded.start_time.unwrap());
    assert!(!decoded.has_fingerprint_mismatch(timeline.get_battle()));

    decoded.fingerprint = Some("0123456789abcdef".into());
    let mismatched = BattleDocument::parse_text(&decoded.encode_link()).unwrap();
    assert!(mismatched.has_fingerprint_mismatch(timeline.get_battle()));
    assert_eq!(mismatched.setup.get_resolved_json(), create_customized_setup().get_resolved_json());
}

#[test]
fn duel_link_with_few_overrides_fits_in_200_characters() {
    let bots = json!([
        { "preset": "guess-factor", "drive": { "distance": 350 }, "gun": { "power": 1.7, "targeter": { "bins": 45 } } },
        { "preset": "linear", "drive": { "reverse_chance": 0.12 } },
    ]);
    let link = create_shared_document(create_setup(json!({ "bots": bots, "seed": 771_234 })))
        .encode_link();
    println!("{} characters", link.len() - 1);
    assert!(link.len() - 1 <= 200, "{link}");
}

#[test]
fn link_with_40_overrides_fits_in_1800_characters() {
    fn collect_numbers(value: &Value, path: String, numbers: &mut Vec<(String, f64)>) {
        match value {
            Value::Number(number) => numbers.push((path, number.as_f64().unwrap())),
            Value::Array(items) => (items.iter().enumerate()).for_each(|(index, item)| {
                collect_numbers(item, format!("{path}[{index}]"), numbers)
            }),
            Value::Object(keys) => {
                keys.iter().for_each(|(key, item)| {
                    collect_numbers(item, format!("{path}.{key}"), numbers)
                });
            }
            _ => {}
        }
    }
    let mut modified = create_setup(json!({ "bots": ["xander", "brawler"] }));
    let mut parameters = Vec::new();
    collect_numbers(&modified.get_resolved_json()["bots"], "bots".into(), &mut parameters);
    // Values that are far apart have the shortest common path prefixes, so they are the worst case.
    let mut override_count = 0;
    for start in 0..parameters.len() / 40 {
        for (path, value) in parameters.iter().skip(start).step_by(parameters.len() / 40) {
            let candidates = [value * 0.8731 + 0.013, value + 1.0, value - 1.0];
            let next = candidates
                .into_iter()
                .find_map(|candidate| modified.with_parameter(path, candidate.into()).ok());
            if let Some(next) = next.filter(|_| override_count < 40) {
                (modified, override_count) = (next, override_count + 1);
            }
        }
    }
    let link = create_shared_document(modified).encode_link();
    println!("{} characters", link.len() - 1);
    assert!(override_count == 40 && link.len() - 1 <= 1800, "{override_count}: {link}");
}

/// Returns a random value of `param_type`, in which each key is either present or omitted.
fn generate_value(
    param_type: ParamType,
    range: ValueRange,
    depth: u32,
    rng: &mut impl Rng,
) -> Value {
    fn generate_index(count: usize, rng: &mut impl Rng) -> usize {
        rng.next_u32() as usize % count
    }
    fn generate_struct(record: &StructDescriptor, depth: u32, rng: &mut impl Rng) -> Value {
        let mut keys = json!({});
        for field in record.fields {
            // These keys have constraints beyond their type.
            let has_extra_constraints =
                ["revision", "bots", "preset", "color", "skeleton", "start"].contains(&field.name);
            if !has_extra_constraints && depth < 6 && generate_index(2, rng) == 0 {
                keys[field.name] = generate_value((field.get_type)(), field.range, depth + 1, rng);
            }
        }
        keys
    }
    let number =
        range.min + (range.max - range.min) * f64::from(rng.next_u32()) / f64::from(u32::MAX);
    match param_type {
        ParamType::Number => number.into(),
        ParamType::Integer => number.round().into(),
        ParamType::Boolean => (generate_index(2, rng) == 0).into(),
        ParamType::Text | ParamType::ScriptSource => {
            ["", "a\"b\\c", "<b>&amp;</b>", "戦車 🛡 #v1.%41"][generate_index(4, rng)].into()
        }
        ParamType::Enum(choices) => choices[generate_index(choices.len(), rng)].name.into(),
        ParamType::Optional(_) if generate_index(3, rng) == 0 => Value::Null,
        ParamType::Optional(inner) => generate_value(inner(), range, depth, rng),
        ParamType::List(item) => (0..number.min(3.0) as usize)
            .map(|_| generate_value(item(), ValueRange::UNCONSTRAINED, depth + 1, rng))
            .collect(),
        ParamType::Struct(fields) => generate_struct(fields, depth, rng),
        ParamType::Part(union_descriptor) => {
            let kind = &union_descriptor.kinds[generate_index(union_descriptor.kinds.len(), rng)];
            let mut part = generate_struct(kind.get_struct_descriptor(), depth, rng);
            part["kind"] = kind.name.into();
            part
        }
    }
}

fn create_setup_strategy() -> impl Strategy<Value = Value> {
    let bot = Just(()).prop_perturb(|(), mut rng| {
        let mut bot =
            generate_value(BotConfig::get_param_type(), ValueRange::UNCONSTRAINED, 0, &mut rng);
        let presets = Revision::get_latest().get_presets();
        if let Some(preset) = presets.get(rng.next_u32() as usize % (2 * presets.len())) {
            bot["preset"] = json!(preset.name);
        }
        bot
    });
    let valid =
        bot.prop_filter("a valid bot", |bot| Revision::get_latest().resolve_bot(bot).is_ok());
    prop::collection::vec(valid, 2..=20).prop_perturb(|bots, mut rng| {
        let mut config =
            generate_value(BattleConfig::get_param_type(), ValueRange::UNCONSTRAINED, 0, &mut rng);
        config["bots"] = bots.into();
        config
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn valid_setup_round_trips_through_link(input in create_setup_strategy()) {
        let original = create_setup(input);
        let decoded = Setup::parse_text(&original.encode_link()).unwrap();
        prop_assert_eq!(decoded.get_resolved_json(), original.get_resolved_json());
    }
}
