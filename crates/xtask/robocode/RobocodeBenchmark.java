import java.io.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Timer;
import java.util.TimerTask;

import robocode.control.*;
import robocode.control.events.*;
import wavebreakhost.RobocodeOverrides;

/**
 * Times headless battles. The arguments are the robot directory and the comma-separated robot names.
 * For each line of input, runs one battle and prints its turn count and CPU seconds.
 */
public final class RobocodeBenchmark extends BattleAdaptor {
    /** Robocode waits 300 times this duration for a robot to start the first round. */
    private static final long CPU_CONSTANT_NANOS = 5_000_000;
    private static final int ROUND_COUNT = 35;
    private static final long BATTLE_TIMEOUT_MILLIS = 600_000;

    // Robocode replaces the standard streams.
    private final PrintStream output = new PrintStream(new FileOutputStream(FileDescriptor.out), true);
    private volatile long turnCount;
    private volatile boolean isComplete;

    public static void main(String[] args) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        RobocodeBenchmark benchmark = new RobocodeBenchmark();
        Path homeDirectory = Files.createTempDirectory("robocode");
        Files.createDirectory(homeDirectory.resolve("config"));
        Files.createSymbolicLink(homeDirectory.resolve("robots"), Path.of(args[0]).toAbsolutePath());
        Files.writeString(homeDirectory.resolve("config/robocode.properties"),
                "robocode.cpu.constant=" + CPU_CONSTANT_NANOS + "\n"
                + "robocode.options.common.enableReplayRecording=false\n");
        RobocodeOverrides.loadTimeZones();
        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(homeDirectory.toFile());
        engine.addBattleListener(benchmark);
        while (input.readLine() != null) {
            benchmark.measureBattle(engine, args[1].split("\\s*,\\s*"));
        }
        Runtime.getRuntime().halt(0);
    }

    private void measureBattle(RobocodeEngine engine, String[] names) {
        RobotSpecification[] robots = engine.getLocalRepository(String.join(",", names));
        if (robots.length != names.length) {
            exitWithError("robots missing (--robots DIR needs the jars of " + String.join(", ", names) + ")");
        }
        BattlefieldSpecification field = names.length == 2
                ? new BattlefieldSpecification(800, 600)
                : new BattlefieldSpecification(1000, 1000);
        Timer watchdog = new Timer(true);
        watchdog.schedule(new TimerTask() {
            @Override
            public void run() {
                exitWithError("Robocode timed out");
            }
        }, BATTLE_TIMEOUT_MILLIS);
        turnCount = 0;
        isComplete = false;
        double startSeconds = getCpuSeconds();
        engine.runBattle(new BattleSpecification(ROUND_COUNT, field, robots), true);
        double seconds = getCpuSeconds() - startSeconds;
        watchdog.cancel();
        if (!isComplete) {
            exitWithError("Robocode returned no results");
        }
        output.println(turnCount + " " + seconds);
    }

    /** Returns the user and system time of the JVM, including its compiler and collector threads. */
    private static double getCpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** Prints {@code reason} instead of a measurement, and halts the JVM. */
    private void exitWithError(String reason) {
        output.println(reason);
        Runtime.getRuntime().halt(1);
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        try {
            RobocodeOverrides.extendTurnTimeout();
        } catch (ReflectiveOperationException exception) {
            exitWithError("cannot set the turn timeout in this Robocode version");
        }
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        turnCount++;
    }

    @Override
    public void onBattleCompleted(BattleCompletedEvent event) {
        isComplete = true;
    }
}
