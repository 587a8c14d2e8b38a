//! Indexes the robots in a directory by their Robocode names. The directory is never modified.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use wavebreak_core::InputError;

use crate::io::files;

/// The files that make up a robot. No output may replace one.
const ROBOT_FILE_EXTENSIONS: [&str; 5] = ["jar", "class", "properties", "java", "team"];

/// Maps each `package.Name version` to the jar or top-level package directory that contains it.
pub struct RobotRepository(BTreeMap<String, PathBuf>);

impl RobotRepository {
    /// Indexes `directories`. If two robots have the same name, the earlier directory takes
    /// precedence.
    pub fn scan_directories(directories: &[&Path]) -> Self {
        let mut robots = BTreeMap::new();
        for directory in directories {
            let is_visible = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            };
            for entry in WalkDir::new(directory)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_visible)
                .flatten()
            {
                let path = entry.path();
                let extension = path.extension().and_then(|extension| extension.to_str());
                if extension.is_some_and(|extension| ROBOT_FILE_EXTENSIONS.contains(&extension)) {
                    files::register_input(path);
                }
                let (names, source) = match extension {
                    Some("jar") => (read_jar_robot_names(path).unwrap_or_default(), path),
                    Some("properties") if entry.depth() > 1 => {
                        let package = path.ancestors().nth(entry.depth() - 1).unwrap_or(path);
                        (
                            File::open(path).ok().and_then(read_robot_name).into_iter().collect(),
                            package,
                        )
                    }
                    _ => continue,
                };
                names.into_iter().for_each(|name| _ = robots.entry(name).or_insert(source.into()));
            }
        }
        Self(robots)
    }

    /// Returns the full name and the source path of the robot `name`. The version may be omitted if
    /// there is only one.
    pub fn find_robot(&self, name: &str) -> Result<(&str, &Path), InputError> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let get_class_name =
            |full_name: &str| full_name.split(' ').next().unwrap_or_default().to_owned();
        let versions: Vec<_> = self
            .0
            .iter()
            .filter(|(full_name, _)| get_class_name(full_name) == get_class_name(&name))
            .collect();
        let only_version =
            (versions.len() == 1 && name == get_class_name(&name)).then(|| versions[0]);
        if let Some((full_name, source)) = self.0.get_key_value(&name).or(only_version) {
            return Ok((full_name, source));
        }
        let (cause, mut suggestions): (_, Vec<&str>) = match versions.len() {
            0 => (
                "there is no such robot in the robots directory.",
                self.0.keys().map(String::as_str).collect(),
            ),
            _ => (
                "the version is missing or matches none of this robot's versions.",
                versions.iter().map(|(full_name, _)| full_name.as_str()).collect(),
            ),
        };
        suggestions.sort_by_cached_key(|full_name| {
            strsim::levenshtein(&full_name.to_lowercase(), &name.to_lowercase())
        });
        suggestions.truncate(4);
        let fix = format!(
            "Check --robots, and write the name as Robocode does, in quotes. Similar names: {}.",
            suggestions.join(", ")
        );
        Err(InputError::new(name, cause, fix))
    }
}

fn read_jar_robot_names(path: &Path) -> zip::result::ZipResult<Vec<String>> {
    let mut jar = zip::ZipArchive::new(io::BufReader::new(File::open(path)?))?;
    let property_files: Vec<String> = jar
        .file_names()
        .flatten()
        .filter(|name| name.ends_with(".properties"))
        .map(String::from)
        .collect();
    Ok(property_files.iter().filter_map(|file| read_robot_name(jar.by_name(file).ok()?)).collect())
}

fn read_robot_name(properties: impl Read) -> Option<String> {
    let mut properties = java_properties::read(properties.take(1 << 20)).ok()?;
    let (class, version) =
        (properties.remove("robot.classname")?, properties.remove("robot.version"));
    Some(format!("{} {}", class.trim(), version.unwrap_or_default().trim()).trim().into())
}

/// Copies the jar or package `source` into `robots_directory`, without its robots' saved data.
pub fn copy_robot(source: &Path, robots_directory: &Path) -> io::Result<()> {
    let parent = source.parent().unwrap_or(source);
    let is_code = |entry: &walkdir::DirEntry| {
        entry.path().extension().is_none_or(|extension| extension != "data")
    };
    for entry in WalkDir::new(source).follow_links(true).into_iter().filter_entry(is_code) {
        let entry = entry?;
        let destination =
            robots_directory.join(entry.path().strip_prefix(parent).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(destination)?;
        } else if !destination.exists() {
            fs::copy(entry.path(), destination)?;
        }
    }
    Ok(())
}
