//! Removes list markers, and the Markdown, Slack, HTML and wiki syntax around links.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use wavebreak_core::formats::link::scan::{PLACEHOLDERS, ScannedText, is_placeholder};

/// Declares a lazily compiled regex. In `$pattern`, `LINK` matches a link's placeholder.
macro_rules! declare_regex {
    ($name:ident, $pattern:expr) => {
        static $name: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| $crate::formats::bot_list::markup::compile_regex($pattern));
    };
}
pub(super) use declare_regex;

pub(super) fn compile_regex(pattern: &str) -> Regex {
    let placeholder = format!("[{}-{}]", PLACEHOLDERS.start(), PLACEHOLDERS.end());
    Regex::new(&pattern.replace("LINK", &placeholder)).expect("the pattern is a valid constant")
}

static LABELED_LINKS: LazyLock<[Regex; 7]> = LazyLock::new(|| {
    [
        r"(?i)<a\s[^>]*?(?<target>LINK)[^>]*>(?<label>.*?)(?:</a>|$)",
        r"\[(?<label>[^\[\]]*)\]\(<?(?<target>LINK)>?[^)]*\)",
        r"<(?<target>LINK)\|(?<label>[^>]*)>",
        r"(?i)\[url=(?<target>LINK)\](?<label>.*?)\[/url\]",
        r"\[(?<target>LINK) (?<label>[^\]]+)\]",
        r#"(?i)=hyperlink\("(?<target>LINK)"(?:[,;\t]\s*"?(?<label>[^"]*)")?\)"#,
        // Outlook's plain text has the displayed link, then its target.
        r"(?<label>LINK)[.…]*\s*<(?<target>LINK)>",
    ]
    .map(compile_regex)
});
declare_regex!(ENCLOSED_LINK, r#"[<(\["'“„‘«*_`]+(LINK)[>)\]"'”“’»*_`]*"#);
declare_regex!(HTML_TAG, r"(?i)</?[a-z][a-z0-9]*(?:\s[^>]*)?/?>");
declare_regex!(
    LIST_MARKER,
    r"^[\s>]*(?:(?:[-*+–—]+\s|[•◦▪‣·●○]|\[[ xX]\]\s|\(?\d{1,3}\)|\d{1,3}\.\s|[a-z][.)]\s|#\d+[.:)]?)\s*)*"
);

/// A row, split at its links.
pub(super) struct LinkedText {
    pub links: Vec<LabeledLink>,
    /// The text after the last link, or all the text if there is no link.
    pub suffix: String,
}

pub(super) struct LabeledLink {
    /// The text between the previous link and this one.
    pub prefix: String,
    /// The text that the markup displays for the link, or an empty string.
    pub label: String,
    pub fragment: String,
}

impl LinkedText {
    /// Tags and entities are removed only if `is_html`; otherwise they are part of a name.
    pub fn new(text: &str, scanned: &ScannedText, is_html: bool) -> Self {
        let (mut text, mut labels) = (text.to_owned(), BTreeMap::new());
        if text.contains(is_placeholder) {
            for pattern in LABELED_LINKS.iter() {
                let replace_markup =
                    |captures: &Captures| take_label(captures, scanned, &mut labels);
                text = pattern.replace_all(&text, replace_markup).into();
            }
        }
        let convert_text = |text: &str| if is_html { convert_html(text) } else { text.into() };
        let (mut links, mut pending) = (Vec::new(), String::new());
        for character in ENCLOSED_LINK.replace_all(&convert_text(&text), "$1").chars() {
            match scanned.get_link(character) {
                Some(link) => links.push(LabeledLink {
                    prefix: std::mem::take(&mut pending),
                    label: convert_text(&labels.remove(&character).unwrap_or_default()),
                    fragment: link.fragment.clone(),
                }),
                None => pending.push(character),
            }
        }
        Self { links, suffix: pending }
    }
}

/// Records a link's label in `labels`, and returns the placeholders that replace its markup.
fn take_label(
    captures: &Captures,
    scanned: &ScannedText,
    labels: &mut BTreeMap<char, String>,
) -> String {
    let label = captures.name("label").map_or("", |label| label.as_str());
    let target = captures["target"].chars().next().unwrap_or_default();
    if !label.contains(is_placeholder) {
        labels.insert(target, label.into());
    }
    // A label may display the target itself. Any other link in it is a link of its own.
    let is_other_link = |&character: &char| {
        (scanned.get_link(character).zip(scanned.get_link(target)))
            .is_some_and(|(displayed, target)| !displayed.is_prefix_of(target))
    };
    label.chars().filter(is_other_link).chain([target]).collect()
}

/// Replaces each tag with a tab, and decodes the entities that HTML serializers write.
fn convert_html(html: &str) -> String {
    const ENTITIES: [(&str, &str); 7] = [
        ("&nbsp;", " "),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&#x27;", "'"),
        ("&amp;", "&"),
    ];
    let text = HTML_TAG.replace_all(html, "\t").into_owned();
    ENTITIES.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
}

/// Removes leading mail quoting, bullets, check boxes and numbering, and trailing whitespace.
pub(super) fn strip_list_marker(text: &str) -> &str {
    let text = text[LIST_MARKER.find(text).map_or(0, |marker| marker.end())..].trim();
    // A marker with no space after it must be followed by a letter: `1.Ann`, but not `1.5`.
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest =
        if after_number == text { text.strip_prefix('-') } else { after_number.strip_prefix('.') };
    rest.filter(|rest| rest.starts_with(|c: char| c.is_alphabetic() || is_placeholder(c)))
        .unwrap_or(text)
}
