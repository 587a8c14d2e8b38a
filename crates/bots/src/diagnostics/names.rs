//! Unique display names for bots and parts.

/// Returns `names` with duplicates suffixed " (1)", " (2)" and so on, as in Robocode.
pub fn disambiguate_names(names: impl Iterator<Item = impl Into<String>>) -> Vec<String> {
    let names: Vec<String> = names.map(Into::into).collect();
    let format_name = |(index, name): (usize, &String)| {
        let count_occurrences =
            |candidates: &[String]| candidates.iter().filter(|other| *other == name).count();
        if count_occurrences(&names) > 1 {
            format!("{name} ({})", count_occurrences(&names[..=index]))
        } else {
            name.clone()
        }
    };
    names.iter().enumerate().map(format_name).collect()
}
