package wavebreakhost;

import static wavebreakhost.Protocol.*;

import java.util.Arrays;
import java.util.stream.DoubleStream;

import robocode.control.snapshot.*;

/** Sends Robocode's turn snapshots and scores to the CLI. */
final class TurnSnapshotSender {
    private TurnSnapshotSender() {}

    /** Sends each robot's cumulative score, for recordings and learning curves. */
    static void sendTotals(ITurnSnapshot turn) {
        MessageChannel.sendMessage(MESSAGE_TOTALS, Arrays.stream(turn.getRobots())
                .map(IRobotSnapshot::getScoreSnapshot)
                .flatMapToDouble(score -> DoubleStream.of(
                        score.getTotalScore(), score.getTotalSurvivalScore(), score.getTotalLastSurvivorBonus(),
                        score.getTotalBulletDamageScore(), score.getTotalBulletKillBonus(),
                        score.getTotalRammingDamageScore(), score.getTotalRammingKillBonus(),
                        score.getTotalFirsts(), score.getTotalSeconds(), score.getTotalThirds()))
                .toArray());
    }

    /** Sends every tank and bullet, for a recording. {@code roundIndex} counts from 0. */
    static void sendTurn(int roundIndex, ITurnSnapshot turn) {
        DoubleStream.Builder values = DoubleStream.builder().add(roundIndex + 1).add(turn.getRobots().length);
        for (IRobotSnapshot robot : turn.getRobots()) {
            values.add(robot.getState() == RobotState.DEAD ? 0 : 1).add(robot.getX()).add(robot.getY())
                    .add(robot.getBodyHeading()).add(robot.getVelocity()).add(robot.getGunHeading())
                    .add(robot.getRadarHeading()).add(robot.getEnergy()).add(robot.getGunHeat());
        }
        for (IBulletSnapshot bullet : turn.getBullets()) {
            int status;
            switch (bullet.getState()) {
                case FIRED: case MOVING: status = BULLET_STATUS_IN_FLIGHT; break;
                case HIT_BULLET: status = BULLET_STATUS_HIT_BULLET; break;
                case HIT_VICTIM: status = bullet.getVictimIndex(); break;
                default: continue;
            }
            values.add(bullet.getBulletId()).add(bullet.getOwnerIndex()).add(bullet.getX()).add(bullet.getY())
                    .add(bullet.getHeading()).add(bullet.getPower()).add(status);
        }
        MessageChannel.sendMessage(MESSAGE_TURN, values.build().toArray());
    }
}
