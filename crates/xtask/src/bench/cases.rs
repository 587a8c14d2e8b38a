//! The benchmark cases.

pub struct BenchmarkCase {
    /// Shown in the table, and matched by the filter.
    pub name: &'static str,
    /// The Wavebreak setup, as JSON.
    pub setup: &'static str,
    /// The comma-separated names of the Robocode robots, or an empty string. The field is 800x600
    /// for two robots, and 1000x1000 for more.
    pub robocode_robots: &'static str,
    /// The target speed ratios to Robocode: native, and in the browser.
    pub target_ratios: Option<(u32, u32)>,
}

impl BenchmarkCase {
    /// Creates a case that has no counterpart in Robocode.
    const fn new_without_robocode(name: &'static str, setup: &'static str) -> Self {
        Self { name, setup, robocode_robots: "", target_ratios: None }
    }
}

pub const BENCHMARK_CASES: &[BenchmarkCase] = &[
    BenchmarkCase {
        name: "walls v spinner",
        setup: r#"{"bots": ["walls", "spinner"]}"#,
        robocode_robots: "sample.Walls, sample.SpinBot",
        target_ratios: Some((30, 20)),
    },
    BenchmarkCase {
        name: "basic-surfer v segmented",
        setup: r#"{"bots": ["basic-surfer", "segmented"]}"#,
        robocode_robots: "wiki.BasicGFSurfer 1.02, jam.micro.RaikoMicro 1.44",
        target_ratios: Some((15, 10)),
    },
    BenchmarkCase {
        name: "champion v xander",
        setup: r#"{"bots": ["champion", "xander"]}"#,
        robocode_robots: "voidious.Diamond 1.8.22, xander.cat.XanderCat 12.6",
        target_ratios: Some((20, 12)),
    },
    BenchmarkCase {
        name: "melee of ten",
        setup: r#"{"field": {"width": 1000, "height": 1000}, "bots": [
            "walls", "spinner", "crazy", "tracker", "sitting-duck",
            "walls", "random-orbit", "head-on", "linear", "circular"]}"#,
        robocode_robots: "sample.Walls, sample.SpinBot, sample.Crazy, sample.Tracker, sample.Corners, \
            sample.Fire, sample.MyFirstRobot, sample.RamFire, sample.TrackFire, sample.VelociRobot",
        target_ratios: Some((15, 10)),
    },
    BenchmarkCase::new_without_robocode(
        "guess-factor v random-orbit",
        r#"{"bots": ["guess-factor", "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "pattern-matcher v random-orbit",
        r#"{"bots": ["pattern-matcher", "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "segmented v random-orbit",
        r#"{"bots": ["segmented", "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "tree v random-orbit",
        r#"{"bots": ["tree", "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "knn v random-orbit",
        r#"{"bots": ["knn", "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "displacement v random-orbit",
        r#"{"bots": [{"preset": "knn", "gun": "displacement"}, "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "play-it-forward v random-orbit",
        r#"{"bots": [{"preset": "knn", "gun": "play-it-forward"}, "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "array v random-orbit",
        r#"{"bots": [{"preset": "knn", "gun": "array"}, "random-orbit"]}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "tree, 350 rounds",
        r#"{"bots": ["tree", "random-orbit"], "rounds": 350}"#,
    ),
    BenchmarkCase::new_without_robocode(
        "knn, 350 rounds",
        r#"{"bots": ["knn", "random-orbit"], "rounds": 350}"#,
    ),
];
