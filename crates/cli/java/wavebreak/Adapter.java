package wavebreak;

import static wavebreakhost.MessageChannel.getRobotIndex;
import static wavebreakhost.Protocol.*;

import java.util.ArrayList;
import java.util.List;

import robocode.*;
import wavebreakhost.MessageChannel;

/**
 * Sends each turn's observation to a Wavebreak bot and applies its commands, in version 1 of the
 * codec. Each robot index has an empty subclass, because Robocode 1.9.3.9 gives all robots of one
 * class the same name.
 */
public abstract class Adapter extends AdvancedRobot {
    /** The parts of the next observation after its status: each event's code, and then its fields. */
    private final List<double[]> eventParts = new ArrayList<>();
    private final List<Bullet> activeBullets = new ArrayList<>();
    private long previousTime;
    private boolean isDead;

    @Override
    public void run() {
        while (true) {
            // Robocode does not stop a dead robot's thread immediately.
            if (!isDead) {
                applyCommands(requestCommands());
            }
            execute();
        }
    }

    private double[] requestCommands() {
        activeBullets.removeIf(bullet -> !bullet.isActive());
        // The bot can have missed the removal of one of its bullets only after a skipped turn.
        if (getTime() > previousTime + 1) {
            for (Bullet bullet : activeBullets) {
                writeBullet(addEvent(EVENT_OWN_BULLET, OWN_BULLET_LENGTH), OWN_BULLET_BULLET, getName(), bullet);
            }
        }
        previousTime = getTime();
        int length = STATUS_LENGTH;
        for (double[] part : eventParts) {
            length += part.length;
        }
        double[] observation = new double[length];
        writeStatus(observation);
        int offset = STATUS_LENGTH;
        for (double[] part : eventParts) {
            System.arraycopy(part, 0, observation, offset, part.length);
            offset += part.length;
        }
        eventParts.clear();
        return MessageChannel.requestCommands(observation);
    }

    private void writeStatus(double[] values) {
        values[STATUS_ID] = getRobotIndex(getName());
        values[STATUS_ROUND] = getRoundNum() + 1;
        values[STATUS_TIME] = getTime();
        values[STATUS_OPPONENT_COUNT] = getOthers();
        values[STATUS_X] = getX();
        values[STATUS_Y] = getY();
        values[STATUS_HEADING] = getHeadingRadians();
        values[STATUS_VELOCITY] = getVelocity();
        values[STATUS_GUN_HEADING] = getGunHeadingRadians();
        values[STATUS_RADAR_HEADING] = getRadarHeadingRadians();
        values[STATUS_ENERGY] = getEnergy();
        values[STATUS_GUN_HEAT] = getGunHeat();
        values[STATUS_GUN_TURN_REMAINING] = getGunTurnRemainingRadians();
        values[STATUS_DISTANCE_REMAINING] = getDistanceRemaining();
        values[STATUS_BODY_TURN_REMAINING] = getTurnRemainingRadians();
        values[STATUS_RADAR_TURN_REMAINING] = getRadarTurnRemainingRadians();
    }

    private void applyCommands(double[] commands) {
        // Reverse order applies the flags first. NaN is an absent command.
        for (int slot = commands.length - 1; slot >= 0; slot--) {
            double value = commands[slot];
            if (Double.isNaN(value)) {
                continue;
            }
            switch (slot) {
                case COMMAND_V1_AHEAD -> setAhead(value);
                case COMMAND_V1_TURN_BODY -> setTurnRightRadians(value);
                case COMMAND_V1_TURN_GUN -> setTurnGunRightRadians(value);
                case COMMAND_V1_TURN_RADAR -> setTurnRadarRightRadians(value);
                case COMMAND_V1_MAX_VELOCITY -> setMaxVelocity(value);
                case COMMAND_V1_FIRE -> trackBullet(setFireBullet(value));
                case COMMAND_V1_ADJUST_GUN_FOR_BODY -> setAdjustGunForRobotTurn(value != 0);
                case COMMAND_V1_ADJUST_RADAR_FOR_GUN -> setAdjustRadarForGunTurn(value != 0);
            }
        }
    }

    /** Adds {@code bullet} to the active bullets. It is null if Robocode rejected the shot. */
    private void trackBullet(Bullet bullet) {
        if (bullet != null) {
            activeBullets.add(bullet);
        }
    }

    /** Appends an event to the next observation, and returns its fields for the caller to fill. */
    private double[] addEvent(int code, int length) {
        double[] fields = new double[length];
        eventParts.add(new double[] {code});
        eventParts.add(fields);
        return fields;
    }

    private static void writeBullet(double[] fields, int offset, String ownerName, Bullet bullet) {
        fields[offset + BULLET_OWNER] = getRobotIndex(ownerName);
        fields[offset + BULLET_X] = bullet.getX();
        fields[offset + BULLET_Y] = bullet.getY();
        fields[offset + BULLET_HEADING] = bullet.getHeadingRadians();
        fields[offset + BULLET_POWER] = bullet.getPower();
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        double[] fields = addEvent(EVENT_SCANNED_ROBOT, SCANNED_ROBOT_LENGTH);
        fields[SCANNED_ROBOT_ROBOT] = getRobotIndex(event.getName());
        fields[SCANNED_ROBOT_ENERGY] = event.getEnergy();
        fields[SCANNED_ROBOT_BEARING] = event.getBearingRadians();
        fields[SCANNED_ROBOT_DISTANCE] = event.getDistance();
        fields[SCANNED_ROBOT_HEADING] = event.getHeadingRadians();
        fields[SCANNED_ROBOT_VELOCITY] = event.getVelocity();
    }

    @Override
    public void onHitByBullet(HitByBulletEvent event) {
        double[] fields = addEvent(EVENT_HIT_BY_BULLET, HIT_BY_BULLET_LENGTH);
        fields[HIT_BY_BULLET_BEARING] = event.getBearingRadians();
        writeBullet(fields, HIT_BY_BULLET_BULLET, event.getName(), event.getBullet());
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        double[] fields = addEvent(EVENT_BULLET_HIT, BULLET_HIT_LENGTH);
        fields[BULLET_HIT_ROBOT] = getRobotIndex(event.getName());
        fields[BULLET_HIT_ENERGY] = event.getEnergy();
        writeBullet(fields, BULLET_HIT_BULLET, getName(), event.getBullet());
    }

    @Override
    public void onBulletMissed(BulletMissedEvent event) {
        double[] fields = addEvent(EVENT_BULLET_MISSED, BULLET_MISSED_LENGTH);
        writeBullet(fields, BULLET_MISSED_BULLET, getName(), event.getBullet());
    }

    @Override
    public void onBulletHitBullet(BulletHitBulletEvent event) {
        double[] fields = addEvent(EVENT_BULLET_HIT_BULLET, BULLET_HIT_BULLET_LENGTH);
        writeBullet(fields, BULLET_HIT_BULLET_BULLET, getName(), event.getBullet());
        writeBullet(fields, BULLET_HIT_BULLET_HIT_BULLET, event.getHitBullet().getName(), event.getHitBullet());
    }

    @Override
    public void onHitWall(HitWallEvent event) {
        addEvent(EVENT_HIT_WALL, HIT_WALL_LENGTH)[HIT_WALL_BEARING] = event.getBearingRadians();
    }

    @Override
    public void onHitRobot(HitRobotEvent event) {
        double[] fields = addEvent(EVENT_HIT_ROBOT, HIT_ROBOT_LENGTH);
        fields[HIT_ROBOT_ROBOT] = getRobotIndex(event.getName());
        fields[HIT_ROBOT_BEARING] = event.getBearingRadians();
        fields[HIT_ROBOT_ENERGY] = event.getEnergy();
        fields[HIT_ROBOT_MY_FAULT] = event.isMyFault() ? 1 : 0;
    }

    @Override
    public void onRobotDeath(RobotDeathEvent event) {
        addEvent(EVENT_ROBOT_DEATH, ROBOT_DEATH_LENGTH)[ROBOT_DEATH_ROBOT] = getRobotIndex(event.getName());
    }

    @Override
    public void onWin(WinEvent event) {
        addEvent(EVENT_WIN, WIN_LENGTH);
    }

    /** Sends the robot's last observation, because the bot learns from its events. */
    @Override
    public void onDeath(DeathEvent event) {
        isDead = true;
        addEvent(EVENT_DEATH, DEATH_LENGTH);
        requestCommands();
    }
}
