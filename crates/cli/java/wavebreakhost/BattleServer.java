package wavebreakhost;

import static wavebreakhost.Protocol.*;

import java.io.EOFException;
import java.io.File;
import java.util.*;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.DoubleStream;

import net.sf.robocode.io.Logger;
import robocode.BattleResults;
import robocode.control.*;
import robocode.control.events.*;
import robocode.control.snapshot.*;

/** Runs the headless battles that the CLI requests, one at a time. */
public final class BattleServer extends BattleAdaptor {
    /** The number of consecutive turn timeouts after which a robot counts as hung. */
    private static final int MAX_SLOW_TURN_COUNT = 8;
    private static final long STALL_TIMEOUT_MILLIS = 60_000;
    private static final long WATCHDOG_INTERVAL_MILLIS = 200;
    private static final int MAX_CAUSE_COUNT = 5;

    private static volatile boolean isShutdownRequested;
    private volatile long lastTurnMillis;
    private volatile long deadlineMillis = Long.MAX_VALUE;
    private volatile BattleResults[] results;
    private volatile boolean isRecorded;
    private int slowTurnCount;
    /** The requested robots, as "package.Class version". */
    private List<String> robotNames;
    private RobotErrors[] robotErrors;
    private Thread battleThread;
    private int completedRoundCount;
    /** Whether the latest turn had at most one survivor, which is when Robocode scores a round. */
    private boolean isRoundDecided;
    /** Robocode's messages in the current round. */
    private final StringBuilder battleLog = new StringBuilder();
    /** Robocode's errors in the current battle. Robots' threads add to it too. */
    private final Queue<String> engineErrors = new ConcurrentLinkedQueue<>();
    /** Robocode's errors from scanning the robots directory. It scans each file once in a JVM. */
    private final List<String> scanErrors = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        RobocodeOverrides.loadTimeZones();
        BattleServer server = new BattleServer();
        Optional<ProcessHandle> parentProcess = ProcessHandle.current().parent();
        Thread watchdog = new Thread(() -> server.runWatchdog(parentProcess));
        watchdog.setDaemon(true);
        watchdog.start();

        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(new File(args[0]));
        engine.addBattleListener(server);
        // Robots are copied in after this message, so the listener receives all their load errors.
        MessageChannel.sendMessage(MESSAGE_READY, "");
        try {
            while (true) {
                server.runBattle(engine, MessageChannel.readRequest().split("\n"));
            }
        } catch (EOFException endOfInput) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Makes the watchdog halt the JVM, which a robot's thread has no permission to do. */
    static void requestShutdown() {
        isShutdownRequested = true;
        throw new IllegalStateException("the connection to the CLI is closed");
    }

    private static void exitWithError(String reason) {
        MessageChannel.sendMessage(MESSAGE_UNFINISHED, reason);
        Runtime.getRuntime().halt(1);
    }

    private void runWatchdog(Optional<ProcessHandle> parentProcess) {
        try {
            while (!isShutdownRequested && parentProcess.map(ProcessHandle::isAlive).orElse(true)) {
                Thread.sleep(WATCHDOG_INTERVAL_MILLIS);
                long currentMillis = System.currentTimeMillis();
                if (currentMillis > deadlineMillis) {
                    exitWithError("the battle timed out");
                } else if (deadlineMillis != Long.MAX_VALUE
                        && currentMillis - lastTurnMillis > STALL_TIMEOUT_MILLIS) {
                    exitWithError("Robocode stalled");
                }
            }
        } catch (InterruptedException | IllegalStateException exception) {
            // The JVM halts after either exception.
        }
        Runtime.getRuntime().halt(1);
    }

    /**
     * Runs one battle. The lines of {@code request} are the round count, the field's width and height,
     * the timeout in seconds, whether to record, and then each robot's name.
     */
    private void runBattle(RobocodeEngine engine, String[] request) throws InterruptedException {
        engineErrors.clear();
        Map<String, RobotSpecification> robotsByName = new HashMap<>();
        for (RobotSpecification robot : engine.getLocalRepository()) {
            robotsByName.put((robot.getClassName() + " " + Objects.toString(robot.getVersion(), "")).trim(), robot);
        }
        scanErrors.addAll(engineErrors);
        engineErrors.clear();
        robotNames = List.of(request).subList(5, request.length);
        List<RobotSpecification> robots = new ArrayList<>();
        for (String name : robotNames) {
            if (!robotsByName.containsKey(name)) {
                exitWithError(describeLoadFailure(name, scanErrors).orElse("Robocode cannot load " + name
                        + ": its class file is missing, or the class is abstract or does not extend a robot class"));
            }
            robots.add(robotsByName.get(name));
        }
        MessageChannel.robotNames = List.of();
        results = null;
        isRecorded = Boolean.parseBoolean(request[4]);
        robotErrors = robots.stream().map(robot -> new RobotErrors()).toArray(RobotErrors[]::new);
        completedRoundCount = 0;
        int roundCount = Integer.parseInt(request[0]);
        lastTurnMillis = System.currentTimeMillis();
        deadlineMillis = lastTurnMillis + 1000 * Long.parseLong(request[3]);
        BattlefieldSpecification field =
                new BattlefieldSpecification(Integer.parseInt(request[1]), Integer.parseInt(request[2]));
        engine.runBattle(new BattleSpecification(roundCount, field,
                robots.toArray(new RobotSpecification[0])), true);
        deadlineMillis = Long.MAX_VALUE;
        // Robocode also publishes results after an exception has ended its battle thread.
        if (completedRoundCount < roundCount || results == null) {
            // The thread reports its exception after it has published the results.
            battleThread.join(STALL_TIMEOUT_MILLIS);
            exitWithError("Robocode ended the battle after " + completedRoundCount + " of " + roundCount + " rounds"
                    + describeEarlyEnd());
        }
        for (int index = 0; index < robotErrors.length; index++) {
            for (String description : robotErrors[index].getDescriptions()) {
                MessageChannel.sendMessage(MESSAGE_ROBOT_ERROR, index + " " + description);
            }
        }
        MessageChannel.sendMessage(MESSAGE_RESULTS, Arrays.stream(results).flatMapToDouble(result -> DoubleStream.of(
                result.getScore(), result.getSurvival(), result.getLastSurvivorBonus(), result.getBulletDamage(),
                result.getBulletDamageBonus(), result.getRamDamage(), result.getRamDamageBonus(),
                result.getFirsts(), result.getSeconds(), result.getThirds())).toArray());
    }

    /** Returns the load failure of the robot {@code name}, if one of {@code errors} is about its class. */
    private static Optional<String> describeLoadFailure(String name, Collection<String> errors) {
        String className = name.split(" ")[0];
        return errors.stream()
                .filter(error -> error.startsWith("Got an error with " + className + ": ")
                        || error.startsWith("Robot " + className + " "))
                .map(error -> error.replaceFirst("^Got an error with \\S+ (java.lang.ClassNotFoundException: )?", ""))
                .map(cause -> "Robocode cannot load " + name + ": " + RobotErrors.truncateText(cause))
                .findFirst();
    }

    /** Returns ": " and the causes that Robocode logged for ending the battle, or "" if there are none. */
    private String describeEarlyEnd() {
        StringJoiner causes = new StringJoiner("; ", ": ", "").setEmptyValue("");
        engineErrors.stream().filter(error -> !error.startsWith("Could not destroy "))
                .map(error -> error.split("\\R\\tat ")[0].replaceAll("\\s+", " "))
                .map(RobotErrors::truncateText).distinct().limit(MAX_CAUSE_COUNT).forEach(causes::add);
        return causes.toString();
    }

    @Override
    public void onBattleMessage(BattleMessageEvent event) {
        battleLog.append(event.getMessage()).append('\n');
    }

    /** May run on a robot's thread, where loading a class is a security violation. */
    @Override
    public void onBattleError(BattleErrorEvent event) {
        engineErrors.add(event.getError());
    }

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        battleThread = Thread.currentThread();
        battleThread.setUncaughtExceptionHandler((thread, exception) -> engineErrors.add(exception.toString()));
        // Robocode starts the battle without a robot whose referenced classes do not load.
        if (event.getRobotsCount() != robotNames.size()) {
            exitWithError(robotNames.stream().flatMap(name -> describeLoadFailure(name, engineErrors).stream())
                    .findFirst().orElse("Robocode cannot load all of " + robotNames));
        }
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        try {
            RobocodeOverrides.extendTurnTimeout();
        } catch (ReflectiveOperationException exception) {
            exitWithError("cannot set the turn timeout in this Robocode version: " + exception);
        }
        List<String> names = new ArrayList<>();
        for (IRobotSnapshot robot : event.getStartSnapshot().getRobots()) {
            names.add(robot.getName());
        }
        MessageChannel.robotNames = names;
        if (event.getRound() > 0) {
            TurnSnapshotSender.sendTotals(event.getStartSnapshot());
        }
        if (isRecorded) {
            TurnSnapshotSender.sendTurn(event.getRound(), event.getStartSnapshot());
        }
        lastTurnMillis = System.currentTimeMillis();
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        long currentMillis = System.currentTimeMillis();
        slowTurnCount = currentMillis - lastTurnMillis >= RobocodeOverrides.TURN_TIMEOUT_MILLIS ? slowTurnCount + 1 : 0;
        lastTurnMillis = currentMillis;
        ITurnSnapshot turn = event.getTurnSnapshot();
        if (isRecorded) {
            TurnSnapshotSender.sendTurn(turn.getRound(), turn);
        }
        if (slowTurnCount >= MAX_SLOW_TURN_COUNT) {
            exitWithError("a robot hung in round " + (turn.getRound() + 1));
        }
        IRobotSnapshot[] robots = turn.getRobots();
        int survivorCount = 0;
        for (int index = 0; index < robots.length; index++) {
            robotErrors[index].addTurn(robots[index]);
            if (robots[index].getState() != RobotState.DEAD && !robots[index].isSentryRobot()) {
                survivorCount++;
            }
        }
        isRoundDecided = survivorCount <= 1;
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        // Robocode buffers the messages of robots' threads until the battle thread logs one.
        Logger.logMessage("");
        String log = battleLog.toString();
        battleLog.setLength(0);
        for (RobotErrors errors : robotErrors) {
            errors.finishRound(event.getRound() + 1, log);
        }
        // A ban lasts as long as the JVM, and a thread that cannot be stopped may keep running in it.
        if (log.contains(" has been banned ") || log.contains(" cannot be stopped.")) {
            MessageChannel.sendMessage(MESSAGE_NOT_REUSABLE, "");
        }
        if (isRoundDecided) {
            completedRoundCount++;
        }
        isRoundDecided = false;
    }

    @Override
    public void onBattleCompleted(BattleCompletedEvent event) {
        results = event.getIndexedResults();
    }
}
