package wavebreakhost;

import java.lang.reflect.Field;

import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;

/** Prevents penalties that a slow machine or the JDK would cause. The benchmark also uses this class. */
public final class RobocodeOverrides {
    /** The time limit of a turn, which is long enough that no robot skips one on a busy machine. */
    static final long TURN_TIMEOUT_MILLIS = 1000;
    private static final long LATER_ROUND_CONSTANT_NANOS = 200_000;

    private RobocodeOverrides() {}

    /**
     * Java loads time zones lazily by searching the class path. On a robot's thread that would count
     * as a security violation by that robot.
     */
    public static void loadTimeZones() {
        String.format("%tc", new java.util.Date());
        java.time.ZoneId.getAvailableZoneIds();
    }

    /**
     * Sets the turn timeout to {@code TURN_TIMEOUT_MILLIS}. Call this at the start of each round.
     *
     * <p>Robocode derives two timeouts from its CPU constant: one for a turn, and one for a robot to
     * start a round. It misses the signal of a robot that starts quickly and then waits for the whole
     * second timeout, which a large constant makes ten seconds. This method sets them independently.
     */
    public static void extendTurnTimeout() throws ReflectiveOperationException {
        Object manager = ContainerBase.getComponent(IBattleManagerBase.class);
        Object battle = getAccessibleField(manager, "battle").get(manager);
        getAccessibleField(battle, "millisWait").setLong(battle, TURN_TIMEOUT_MILLIS);
        getAccessibleField(battle, "cpuConstant").setLong(battle, LATER_ROUND_CONSTANT_NANOS);
    }

    private static Field getAccessibleField(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
