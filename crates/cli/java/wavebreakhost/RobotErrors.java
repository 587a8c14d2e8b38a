package wavebreakhost;

import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import robocode.control.snapshot.IRobotSnapshot;

/**
 * Collects the errors of one robot in one battle.
 *
 * <p>Robocode has no event for a robot's error. It writes an exception from {@code run()} and a
 * penalty to the battle log, and every other error to the robot's console.
 */
final class RobotErrors {
    private static final int MAX_ERROR_COUNT = 5;
    private static final int MAX_ERROR_LENGTH = 300;
    private static final int MAX_CONSOLE_LENGTH = 1 << 18;

    /** Matches an error in the console. Exactly one group captures its text. */
    private static final Pattern CONSOLE_ERROR = Pattern.compile(
            "SYSTEM: \\S+ occurred on \\S+Event\\R(.+)"
            + "|SYSTEM: An error occurred during initialization of .*\\RSYSTEM: (.+)"
            + "|Exception in thread \".*?\" (.+)"
            + "|SYSTEM: (Unable to instantiate this robot: .+|Robot disabled: .+|Preventing .+)");
    /** Matches an error in the battle log, after the robot's name. Exactly one group captures its text. */
    private static final String LOG_ERROR =
            "(?:: (?:Exception|Throwable): (.+)| (cannot be stopped|has skipped too many turns)\\."
            + "| (could not be started or loaded|has caused a security violation)\\.)";
    /** Matches the first stack frame outside the JDK and Robocode. */
    private static final Pattern ROBOT_FRAME =
            Pattern.compile("\\tat (?!java\\.|jdk\\.|robocode\\.|net\\.sf\\.robocode\\.)(.+)");

    /** The description of each distinct error's first occurrence, by the error's text. */
    private final Map<String, String> descriptions = new LinkedHashMap<>();
    /** The current round's console output, without turns that have no error. */
    private final StringBuilder console = new StringBuilder();
    private String name = "";

    void addTurn(IRobotSnapshot robot) {
        name = robot.getName();
        String output = Objects.toString(robot.getOutputStreamSnapshot(), "");
        boolean mayHaveError = output.contains("SYSTEM: ") || output.contains("\tat ");
        if (mayHaveError && console.length() < MAX_CONSOLE_LENGTH) {
            console.append(output);
        }
    }

    /** Extracts the errors of the 1-based {@code round} from the console and {@code battleLog}. */
    void finishRound(int round, String battleLog) {
        addMatches(round, CONSOLE_ERROR.matcher(console));
        addMatches(round, Pattern.compile("(?m)^\\.*" + Pattern.quote(name) + LOG_ERROR).matcher(battleLog));
        console.setLength(0);
    }

    Collection<String> getDescriptions() {
        return descriptions.values();
    }

    private void addMatches(int round, Matcher matcher) {
        while (descriptions.size() < MAX_ERROR_COUNT && matcher.find()) {
            for (int group = 1; group <= matcher.groupCount(); group++) {
                String error = matcher.group(group);
                if (error != null && !descriptions.containsKey(error)) {
                    String text = truncateText(error.replace("Robot disabled: : ", "Robot disabled: "));
                    descriptions.put(error, "round " + round + ": " + text + findLocation(error));
                }
            }
        }
    }

    /** Returns the robot's frame in the stack trace of {@code error}, or "" if the console has none. */
    private String findLocation(String error) {
        int traceIndex = console.indexOf(error + "\n\tat ");
        Matcher frame = ROBOT_FRAME.matcher(console);
        return traceIndex >= 0 && frame.find(traceIndex) ? " at " + truncateText(frame.group(1)) : "";
    }

    static String truncateText(String text) {
        return text.length() > MAX_ERROR_LENGTH ? text.substring(0, MAX_ERROR_LENGTH) + "..." : text;
    }
}
