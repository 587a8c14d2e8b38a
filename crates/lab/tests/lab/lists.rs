//! Lists and links in the forms that people type, paste and export.

use wavebreak_lab::Job;
use wavebreak_lab::bot_list::{self, BotList};

use super::*;

const PRESETS: [&str; 3] = ["linear", "crazy", "tracker"];

fn create_fragment(preset: &str) -> String {
    create_setup(json!({ "bots": [preset, "walls"] })).encode_link()
}

/// Expands `$1` to `$3` to the links of [`PRESETS`], `$#1` to a fragment, `$%1` to a
/// percent-encoded link, and `$<1` and `$>1` to a link's first and second part.
fn expand_links(template: &str) -> String {
    let mut text = template.to_owned();
    for (number, preset) in (1..).zip(PRESETS) {
        let fragment = create_fragment(preset);
        let link = format!("https://example.org/wb/{fragment}");
        let encoded = link.replace(':', "%3A").replace('/', "%2F").replace('#', "%23");
        let (head, tail) = link.split_at(44);
        for (kind, value) in
            [("", &*link), ("#", &fragment), ("%", &encoded), ("<", head), (">", tail)]
        {
            text = text.replace(&format!("${kind}{number}"), value);
        }
    }
    text
}

fn parse_bot_list(template: &str) -> BotList {
    BotList::from_text(&expand_links(template), "", &bot_list::reject_file)
}

/// Describes the contestants as `Ann=linear` or `linear`, then the skipped line numbers, then the
/// errors.
fn describe_bot_list(template: &str) -> String {
    let BotList { contestants, skipped_lines, errors } = parse_bot_list(template);
    let contestants = contestants.iter().map(|contestant| match contestant.bot["name"].as_str() {
        Some(name) => format!("{name}={}", contestant.bot["preset"].as_str().unwrap_or_default()),
        None => contestant.name.clone(),
    });
    let skipped = skipped_lines.iter().map(|line| format!("skip {}", line.line_number));
    let errors = errors.iter().map(|error| format!("{}: {}", error.location, error.cause));
    Vec::from_iter(contestants.chain(skipped).chain(errors)).join("; ")
}

#[track_caller]
fn check_bot_lists<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let failures = Vec::from_iter(cases.into_iter().filter_map(|(template, expected)| {
        let actual = describe_bot_list(template);
        (actual != expected)
            .then(|| format!("{template:?}\n  expected {expected}\n  got      {actual}"))
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn names_are_found_in_every_list_syntax() {
    let templates = [
        "Ann:$1\nBob Lee:$2",
        "Ann:$#1\nBob Lee,$#2",
        "Ann: example.org/wb/$#1\nBob Lee:localhost:8080/$#2",
        "Ann - $1\nBob Lee — $2",
        "Ann=$1\nBob Lee -> $2",
        "Ann: $1 Bob Lee: $2",
        "Ann: $1, and Bob Lee: $2.",
        "Ann $1; Bob Lee $2",
        "$1 Ann $2 Bob Lee",
        "$1 Ann\n$2 - Bob Lee",
        "$1 (Ann)\n$2\tBob Lee",
        "$1,Ann\n$2,Bob Lee",
        "Ann\n$1\nBob Lee:\n  $2",
        "Ann\n\n$1\n\nBob Lee\n\n$2",
        "$1\nAnn\n$2\nBob Lee",
        "$1\nAnn\n\n$2\nBob Lee",
        "Name: Ann\nLink: $1\n\nName: Bob Lee, Link: $2",
        "[Ann]($1)\n- [Bob Lee]($2 \"title\")",
        "**Ann:** [my bot]($1)\n* __Bob Lee__: [$2]($2)",
        "Ann: [$<1…]($1)\nBob Lee: $2<$2>",
        "<$1|Ann>\nBob Lee: <$2|$2>",
        "Ann <$1>\nBob Lee ($2)",
        "[$1 Ann]\n[url=$2]Bob Lee[/url]",
        "<li><a href=\"$1\">Ann</a></li>\n<li><b>Bob&nbsp;Lee</b>: <a href='$2' target=_blank>$2</a></li>",
        "1. Ann: $1\n2) Bob Lee $2",
        "1.Ann $1\n(2) Bob Lee $2",
        "#1 Ann $1\n2 - Bob Lee - $2",
        "1 Ann $1\n2 Bob Lee $2",
        "• Ann: $1\n- [x] Bob Lee: $2",
        "\"Ann\": \"$1\",\n'Bob Lee': '$2'",
        "“Ann” “$1”\nBob Lee: `$2`",
        "Ann: $1 is my bot, thanks\nBob Lee: $2 (sorry, it is late!)",
        "Ann: here is my bot $1!\nBob Lee (sorry, this is late): $2 # check it",
        "Ann: $1Thanks\nBob Lee: _$2_",
        "[10:32] Ann: $1\n04/01/2027, 10:33 - Bob Lee: $2",
        "Ann  10:32 AM\n$1\nBob Lee — Today at 10:35\nhere is my bot: $2",
        "Ann <ann@example.org>: $1\nBob Lee (bob@example.org) $2",
        "> Ann: $<1\n> $>1\n>> Bob Lee: $<2\n>> $>2 enjoy",
        "Ann: $<1=\n$>1\nBob Lee: $<2 $>2",
        "Ann: https://example.org/\nwb/$#1\nBob Lee: $<2\u{200b}$>2",
        "Ann: $%1\nBob Lee: https://redirect.example/url?q=$%2&sa=D&usg=AOv_1",
        "https://redirect.example/?url=$%1&amp;data=05%7C02&amp;reserved=0 Ann\n$2 Bob Lee",
        "\u{feff}Ann: $1\r\n\r\nBob\u{a0}Lee: $2\r\n",
        "\u{202a}Ann\u{202c}: $1\rBob Lee: $2\r",
        "2027-01-04 10:32:11,Ann,ann@example.org,$1\n2027-01-04 10:40:00,Bob Lee,bob@example.org,$2",
        "Mon, Jan 4, 2027 Ann $1\n5 January 2027 at 10:30 Bob Lee: $2",
        "## Ann\n$1\n\n### Bob Lee\n\n$2",
        "1;Ann;;$1\n2;Bob;Lee;$2",
    ];
    check_bot_lists(templates.map(|template| (template, "Ann=linear; Bob Lee=crazy")));
}

#[test]
fn table_header_selects_the_name_columns() {
    let templates = [
        "Name,Link\nAnn,$1\nBob Lee,$2",
        "Link;Student\n$1;Ann\n$2;Bob Lee",
        "#,Name,Link\n1,Ann,$1\n2,Bob Lee,$2",
        "Timestamp,Email Address,Your name,Link to your bot,Comments\n\
         1/4/2027 10:32:11,ann@example.org,Ann,$1,\"Two lines,\n# with a \"\"quote\"\"\"\n\
         1/4/2027 10:40:00,bob@example.org,Bob Lee,\"Here it is: $2\",Fun",
        "\"Timestamp\",\"Username\",\"Name\",\"Link\"\n\
         \"2027/01/04 10:32:11 AM GMT+1\",\"a1\",\"Ann\",\"$1\"\n\"2027/01/04\",\"b2\",\"Bob Lee\",\" $2 \"",
        "Student ID\tBot name\tLast name\tFirst name\tURL\n17\tAce\t\tAnn\t$1\n18\tZap\tLee\tBob\t$2",
        "Zeitstempel;Vorname;Nachname;Link\n04.01.2027 10:32;Ann;;$1\n04.01.2027 10:40;Bob;Lee;$2",
        "| Name | Link |\n|---|---|\n| Ann | $1 |\n| Bob Lee | [open]($2) |",
        "Tournament,Name,Surname,Link\nMay,Ann,,$1\nMay,Bob,Lee,$2",
        "Name,Link\n,\nAnn,$1,\n\nBob Lee,$2\n,\n",
    ];
    check_bot_lists(templates.map(|template| (template, "Ann=linear; Bob Lee=crazy; skip 1")));
    check_bot_lists([
        ("Name,Link\n\"Lee, Ann\",$1\nCy,\nDi,crazy", "Lee, Ann=linear; Di=crazy; skip 1; skip 3"),
        (
            "Student links, period 3\n\nName,Link\nCy,no link\nAnn,$1",
            "Ann=linear; skip 1; skip 3; skip 4",
        ),
        ("Name,Link\n# Cy,$3\nDi,\n,$1", "linear; skip 1; skip 2; skip 3"),
        ("Email,Link\nann@example.org,$1", "ann=linear; skip 1"),
        (
            "Name,Link,Note\nAnn,$1,\"oops\nBob,$2,\nCy,$3,",
            "skip 1; line 2: a quoted cell continues over several rows that have links.",
        ),
    ]);
}

#[test]
fn titles_comments_and_remarks_are_skipped_and_reported() {
    check_bot_lists([
        ("Period 3 bots\n\nAnn: $1\nBob: $2", "Ann=linear; Bob=crazy; skip 1"),
        ("Mr. Smith's robots\n$1\n$2", "linear; crazy; skip 1"),
        ("Class 7B\n$1\nBob: $2", "linear; Bob=crazy; skip 1"),
        ("[Spring term]\nAnn: $1\n-----\nThat is all.", "Ann=linear; skip 1; skip 4"),
        ("# Ann: $1\n//$2\n#$1\nCy: $3", "Cy=tracker; skip 1; skip 2; skip 3"),
        (
            "/* old\nAnn: $1\n*/\n<!-- $2 -->\n~~Di: $1~~\nCy: $3",
            "Cy=tracker; skip 1; skip 2; skip 4; skip 5",
        ),
        ("$1 ann lee\n$2 great bot\n$3 have fun", "ann lee=linear; crazy; tracker"),
        ("From: Ann\n\nMy bot: $1", "Ann=linear; skip 1"),
        ("Ann: $1 # was $2", "Ann=linear; skip 1"),
        ("; Di: $3\nAnn: $1 <!-- $2 -->", "Ann=linear; skip 1; skip 2"),
        ("Class list\n$1\nAnn\n$2\nBob", "Ann=linear; Bob=crazy; skip 1"),
        (
            "Ann:\nBob: $2\nKen\nWells (absent)\nJ.Smith\nDi: none",
            "Bob=crazy; skip 1; skip 3; skip 4; skip 5; skip 6",
        ),
        ("Ann: https://example.org/wb/\nBob: $2", "Bob=crazy; skip 1"),
        ("Ann: absent\n$2 good luck\n\n$3 late", "crazy; tracker; skip 1"),
        ("Rules v1.2 apply, see #v1.3\nAnn: $1", "Ann=linear; skip 1"),
        (
            "On Mon, 4 Jan 2027 at 10:32, Ann Lee <ann@example.org> wrote:\n> Hi,\n> here is my bot: $<1\n> $>1\n> Thanks",
            "Ann Lee=linear; skip 1; skip 2; skip 5",
        ),
        ("From: Bob <bob@example.org>\nSubject: homework\n\n$2", "Bob=crazy; skip 1; skip 2"),
    ]);
    let bot_list = parse_bot_list("Name,Link\n# late\nBob,https://example.org/\nCy,\nAnn,$1");
    let reasons =
        Vec::from_iter(bot_list.skipped_lines.iter().map(|line| (&*line.excerpt, &*line.reason)));
    let expected = [
        ("Name,Link", "header"),
        ("# late", "comment"),
        ("Bob,https://example.org/", "not a Wavebreak link"),
        ("Cy,", "no link"),
    ];
    assert_eq!(reasons, expected);
}

#[test]
fn irregular_line_does_not_shift_names_to_other_links() {
    let format_ambiguity_error = |line_number: usize, name: &str| {
        format!(
            "line {line_number}: {name:?} may name the link below it, or names may be below their links."
        )
    };
    check_bot_lists([
        ("$1\nAnn\n$2\nBob\n$3\nCy\nThanks", "Ann=linear; Bob=crazy; Cy=tracker; skip 7"),
        ("$1\nAnn\n$2\nBob\nDi (absent)", "Ann=linear; Bob=crazy; skip 5"),
        ("$1\nAnn\n$2\n$3\nCy", "Ann=linear; crazy; Cy=tracker"),
        ("$1\nAnn\n$2\nBob\nDi\n$3\nCy", "Ann=linear; Bob=crazy; Cy=tracker; skip 5"),
        ("$1\n\nAnn\n\n$2\n\nBob", "Ann=linear; Bob=crazy"),
        (
            "$1\nAnn\n$2\nsorry\nBob",
            &format!("linear; crazy; skip 4; skip 5; {}", format_ambiguity_error(2, "Ann")),
        ),
        (
            "Robots:\n$1\nAnn\n$2\nBob",
            &format!("linear; crazy; skip 3; skip 5; {}", format_ambiguity_error(1, "Robots")),
        ),
        ("Due Friday 5:00\nAnn\n$1\nBob\n$2", "Ann=linear; Bob=crazy; skip 1"),
        ("Ann\n$1\nDi\nBob\n$2\nThanks\nMs Fox", "Ann=linear; Bob=crazy; skip 3; skip 6; skip 7"),
        ("Ann:\n$1\nBob:\n$2\nCy", "Ann=linear; Bob=crazy; skip 5"),
        ("Ann\n$1\n\nBob\n$2\n\nCy", "Ann=linear; Bob=crazy; skip 7"),
        ("$1\n$2\nMs Fox", "linear; crazy; skip 3"),
        ("Ann: $1\n$2\nCy", "Ann=linear; crazy; skip 3"),
        ("Link: $1\nName: Ann\nLink: $2\nName: Bob", "Ann=linear; Bob=crazy"),
        ("$1\nAnn\n$2", &format!("linear; crazy; {}", format_ambiguity_error(2, "Ann"))),
        (
            "Robots\n$1\nAnn\n$2\nBob",
            &format!("linear; crazy; skip 3; skip 5; {}", format_ambiguity_error(1, "Robots")),
        ),
    ]);
}

#[test]
fn name_is_found_above_metadata_and_chat_text() {
    check_bot_lists([
        (
            "10:00:01 From Ann Lee to Everyone:\n\t$1\n10:00:05 From Bob to Everyone:\n\t$2",
            "Ann Lee=linear; Bob=crazy",
        ),
        ("10:00:01\t From  Ann Lee : $1\n10:00:05 From Bob to Me: $2", "Ann Lee=linear; Bob=crazy"),
        (
            "Ann\n  10:00 AM\n$1\nBob\n  10:02 AM\nlol\n$2\nMs Fox\n  10:05 AM",
            "Ann=linear; Bob=crazy; skip 2; skip 5; skip 6; skip 8; skip 9",
        ),
        (
            "Ann — Today at 10:00 AM\nhere you go\n$1\nBob — 1/5/27, 10:02 AM\nok $2",
            "Ann=linear; Bob=crazy; skip 2",
        ),
        ("Ann\nann@x.org\n$1\n\nBob\nb@x.org\n$2", "Ann=linear; Bob=crazy; skip 2; skip 6"),
        ("Name: Ann\nLink: $1\n\nName: Bob\nClass: 7b\nLink: $2", "Ann=linear; Bob=crazy; skip 5"),
        ("Name: Di\nLink:\n\nName: Bob\nLink: $2", "Bob=crazy; skip 1; skip 2"),
        ("Name: Di\nLink:\n\nBob\n$2", "Bob=crazy; skip 1; skip 2"),
        ("I Made This: $1\nI made this: $2", "I Made This=linear; crazy"),
    ]);
}

#[test]
fn table_cell_is_a_name_or_a_bot_only_if_its_column_is() {
    let templates = [
        "Timestamp,Email Address,Link,Comments\n1/5/2027,ann@x.org,$1,N/A\n1/5/2027,bob@x.org,$2,Nope",
        "Email,Link,Which preset did you start from?\nann@x.org,$1,walls\nbob@x.org,$2,Tracker",
        "Email,Favourite colour,Link\nann@x.org,Red,$1\nbob@x.org,Blue,$2",
        "Username,Favourite colour,Link\nann,Red,$1\nbob,Blue,$2",
        "Name,Email,Link,Note\n,ann@x.org,$1,Nope\nbob,b@x.org,$2,",
        "Name,Link,Name,Link\nann,$1,bob,$2",
        "Link 1,Student 1,Link 2,Student 2\n$1,ann,$2,bob",
        "Name,Link,Name,Link\nann,$1,,\n,,bob,$2",
        "Name,Link,Preset\nann,$1,walls\nbob,,crazy",
    ];
    check_bot_lists(templates.map(|template| (template, "ann=linear; bob=crazy; skip 1")));
    check_bot_lists([
        ("Timestamp,Favourite colour,Link\n1/5/2027,Red,$1", "linear; skip 1"),
        ("Name,Link,Name,Link\nAnn,,Bob,$2", "Bob=crazy; skip 1; skip 2"),
        ("Name,Link,Second link\nAnn,$1,$2", "Ann=linear; Ann=crazy; skip 1"),
        ("Curso,Nombre,Apellidos,Enlace\n3A,Ana,García,$1", "Ana García=linear; skip 1"),
        ("Name,Link,Which preset?\nAnn,$1,\nBob,,walls", "Ann=linear; skip 1; skip 3"),
        (
            "Name,Preset\nAnn,walls\nBob,\nXander,\nCy,crazy",
            "Ann=walls; Cy=crazy; skip 1; skip 3; skip 4",
        ),
        ("Ann,walls\nBob,\nCy,crazy", "Ann=walls; Cy=crazy; skip 2"),
    ]);
}

#[test]
fn student_named_like_a_preset_or_robot_is_not_an_extra_contestant() {
    check_bot_lists([
        ("Ann\n$1\nXander\n$2\nBob\n$3", "Ann=linear; Xander=crazy; Bob=tracker"),
        ("ann\n$1\nxander\n$2", "ann=linear; xander=crazy"),
        ("Name: Xander\nLink: $1", "Xander=linear"),
        ("From: Xander\n\n$1", "Xander=linear; skip 1"),
        ("Ann,$1\nXander,\nBob,$2", "Ann=linear; Bob=crazy; skip 2"),
        (
            "Ann: $1\nXander\nBob: $2",
            "Ann=linear; Bob=crazy; line 2: \"Xander\" may be a student with no link or the preset.",
        ),
        ("Ann: $1\nxander\nXander: xander", "Ann=linear; xander; Xander=xander"),
        ("$1\nXander", "linear; xander"),
        ("Ann: $1\nMs.Fox 2027\nDM.Mijit .3", "Ann=linear; DM.Mijit .3; skip 2"),
    ]);
}

#[test]
fn comment_after_a_list_marker_is_skipped() {
    let lines = [
        "1. # Bob: $2",
        "- // Bob: $2",
        "- [x] # Bob: $2",
        "- <!-- Bob: $2 -->",
        "- ~~Bob: $2~~",
        "| 2 | ~~Bob~~ | $2 |",
        "Bob: ~~$2~~",
        "#Bob: $2",
    ];
    for line in lines {
        check_bot_lists([(&*format!("Ann: $1\n{line}"), "Ann=linear; skip 2")]);
    }
    check_bot_lists([
        ("Ann: ~~$2~~ $1", "Ann=linear; skip 1"),
        ("\"#teamrocket\": $1", "#teamrocket=linear"),
    ]);
}

#[test]
fn preset_is_named_with_any_separator() {
    for line in [
        "Flo - crazy",
        "Flo = crazy",
        "Flo:crazy",
        "Flo -> crazy",
        "Flo: crazy (late)",
        "Flo: crazy.",
    ] {
        check_bot_lists([(line, "Flo=crazy"), (&format!("$1\n{line}"), "linear; Flo=crazy")]);
    }
}

#[test]
fn json_syntax_error_has_one_line_number() {
    let error = parse_bot_list("Ann: $1\nBob: {preset: walls}").into_bots().unwrap_err();
    assert_eq!(error.location, "line 2: column 10 of the JSON");
}

#[test]
fn each_link_is_one_contestant() {
    check_bot_lists([
        ("$1 $2,$3", "linear; crazy; tracker"),
        ("$1$2", "linear; crazy"),
        ("$#1\n$#1", "linear; linear"),
        ("Ann: $1 Bob: $1", "Ann=linear; Bob=linear"),
        ("Ann: $1 or $2", "Ann=linear; Ann=crazy"),
        ("Ann: $1\nBob: $2\nAnn: $3", "Ann=linear; Bob=crazy; Ann=tracker"),
        ("Ann: $1\nBob: $2\n> Ann: $1", "Ann=linear; Bob=crazy; skip 3"),
        ("[\"$1\", \"crazy\"]", "linear; crazy"),
    ]);
    let duplicate = parse_bot_list("$1\n$1").contestants.remove(1);
    assert_eq!(duplicate.warning.unwrap(), "same bot as line 1; both are entered");
    let resubmission = parse_bot_list("Ann: $1\nBob: $2\nann: $3").contestants.remove(2);
    assert_eq!(resubmission.warning.unwrap(), "same name as line 1; both are entered");
}

#[test]
fn names_that_resemble_syntax_are_kept() {
    let names = [
        "=1+1",
        "<b>Bo</b>",
        "Team #3",
        "3 Musketeers",
        "C++",
        "Ann B.",
        "O'Neil-Ng",
        "李明",
        "20270104",
        "Lee, Ann",
        "Ann (2)",
        "My bot",
        "Ann - Ace",
    ];
    for name in names {
        assert_eq!(describe_bot_list(&format!("{name}: $1")), format!("{name}=linear"));
    }
    let long_name = "é".repeat(70);
    assert_eq!(parse_bot_list(&format!("{long_name} $1")).contestants[0].name, "é".repeat(60));
}

#[test]
fn every_corrupted_or_ambiguous_line_is_an_error() {
    check_bot_lists([
        (
            "Ann: $<1\nBob: $<2\n$>2\n\nCy: $<3",
            "Bob=crazy; line 1: the link: the data is corrupted or truncated.; line 5: the link: the data is corrupted or truncated.",
        ),
        ("$1 Ann $2", "line 1: \"Ann\" may name the link before it or the link after it."),
        ("Ann: #v2.AAAA", "line 1: the link: format 2 is newer than this Wavebreak."),
        (
            "Ann: $1\nbob.json",
            "Ann=linear; line 2: \"bob.json\" is a file, which cannot be read from here.",
        ),
        ("Title\nPERCENT_SCORE\n5\nwalls", ": expected a list of bots, got an .rrc challenge."),
        ("Nobody has sent one.", "skip 1; : the list has no bots."),
    ]);
}

#[test]
fn presets_robots_and_json_are_contestants_and_misspellings_are_errors() {
    check_bot_lists([
        (
            "Opponents\n1. walls # slow\n- Spinner\nlinear, crazy",
            "walls; spinner; linear; crazy; skip 1",
        ),
        ("walls\n$1\nabc.Tron 2.01\nsample.Fire", "walls; linear; abc.Tron 2.01; sample.Fire"),
        ("Name,Bot\nAnn,walls\nBob Lee;crazy", "Ann=walls; Bob Lee=crazy; skip 1"),
        ("Ann: walls\nBob: {preset: 'crazy', color: '#112233'}", "Ann=walls; Bob=crazy"),
        ("Ann,$1\n{preset: 'crazy', name: 'A, #v1.b'}", "Ann=linear; A, #v1.b=crazy"),
        ("// from $1\n{\n  preset: 'crazy',\n}", "crazy"),
    ]);
    let misspellings = [
        ("wals\ncrazy", "line 1", "wals"),
        ("crazy\nSpiner", "line 2", "Spiner"),
        ("crazy\nsurfer", "line 2", "surfer"),
        ("crazy\nguess factor", "line 2", "guess factor"),
        ("surfer, crazy", "line 1", "surfer"),
        ("Ann,spiner", "line 1", "spiner"),
        ("walls, spiner", "line 1", "spiner"),
        ("wals\n$1", "line 1", "wals"),
        ("Ann: $1\nBob: basic-surfr", "line 2", "basic-surfr"),
    ];
    for (template, line, name) in misspellings {
        let error = parse_bot_list(template).into_bots().expect_err(template).to_string();
        assert!(
            error.starts_with(&format!("{line}: there is no preset called {name:?}")),
            "{error}"
        );
    }
}

#[test]
fn setup_enters_the_same_bot_as_its_link() {
    let json = json!({ "bots": [{ "preset": "linear", "gun": { "power": 1 } }, "walls", "crazy"] });
    let bots = bot_list::parse_resolved_bots(&json.to_string()).unwrap();
    assert_eq!(bots, bot_list::parse_resolved_bots(&create_setup(json).encode_link()).unwrap());
    assert_eq!(bots.len(), 1);
}

#[test]
fn link_wrapped_at_any_column_is_one_contestant() {
    let link = expand_links("$1");
    for column in "https://e".len()..link.len() {
        let (head, tail) = link.split_at(column);
        let text = format!("> Ann: {head}\r\n> {tail}\r\n> Al: $2");
        assert_eq!(describe_bot_list(&text), "Ann=linear; Al=crazy", "{text}");
    }
}

#[test]
fn open_finds_the_only_link_in_text() {
    let templates = [
        "$1 is my battle",
        "\"$1\"",
        "Hi,\n\n> see $<1\n> $>1\n> Thanks\n",
        "// $2\n# $3\n$1 # not $2",
        "[$<1…]($1)",
        "https://redirect.example/?url=$%1&data=05",
    ];
    for template in templates {
        let document = BattleDocument::parse_file(&expand_links(template));
        let document = document.unwrap_or_else(|error| panic!("{template}: {error}"));
        assert_eq!(document.setup.encode_link(), create_fragment("linear"), "{template}");
    }
    let job = Job::from_text("{job: 'rumble', bots: ['walls', 'crazy']}").unwrap();
    let link = job.encode_link();
    let (head, tail) = link.split_at(30);
    let text = format!("Run this:\n> \"https://example.org/lab.html{head}\n> {tail}\" today");
    assert_eq!(Job::from_text(&text).unwrap().encode_link(), job.encode_link());

    for (template, expected) in [
        ("Ann: $1\n\nBob: $2", "line 3: expected one link, got a second one after that on line 1."),
        ("Old:\n# $1", "line 2: the link is inside a comment."),
        ("See $<1 please", "the link: the data is corrupted or truncated."),
    ] {
        let error = BattleDocument::parse_file(&expand_links(template)).err().expect(template);
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
