package wavebreakhost;

import static wavebreakhost.Protocol.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Exchanges messages with the CLI over stdin and stdout. A message is a tag byte, a 32-bit length
 * and that many bytes: text, or 64-bit floats, all big-endian.
 *
 * <p>The server opens the streams before any robot runs. Using them needs no permission, so the
 * security manager stays on.
 */
public final class MessageChannel {
    // Robocode replaces the standard streams, so these use the file descriptors.
    private static final DataInputStream INPUT =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private static final OutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);

    /** The robots' names by index, once the first round has started. */
    static volatile List<String> robotNames = List.of();

    private MessageChannel() {}

    /** Returns the 0-based index in the battle of the robot {@code name}. */
    public static int getRobotIndex(String name) {
        int index = robotNames.indexOf(name);
        // Before the first turn an adapter looks up only its own name, which contains its index.
        return index >= 0 ? index : Integer.parseInt(name.replaceAll("\\D", ""));
    }

    /** Sends a robot's observation, and blocks until its commands arrive. */
    public static synchronized double[] requestCommands(double[] observation) {
        sendMessage(MESSAGE_OBSERVATION, observation);
        byte[] reply = new byte[Double.BYTES * COMMAND_V1_LENGTH];
        try {
            INPUT.readFully(reply);
        } catch (IOException exception) {
            BattleServer.requestShutdown();
        }
        double[] commands = new double[COMMAND_V1_LENGTH];
        ByteBuffer.wrap(reply).asDoubleBuffer().get(commands);
        return commands;
    }

    static void sendMessage(int tag, double[] numbers) {
        ByteBuffer body = ByteBuffer.allocate(Double.BYTES * numbers.length);
        body.asDoubleBuffer().put(numbers);
        sendMessage(tag, body.array());
    }

    static void sendMessage(int tag, String text) {
        sendMessage(tag, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void sendMessage(int tag, byte[] body) {
        byte[] message = ByteBuffer.allocate(1 + Integer.BYTES + body.length)
                .put((byte) tag).putInt(body.length).put(body).array();
        try {
            synchronized (OUTPUT) {
                OUTPUT.write(message);
            }
        } catch (IOException exception) {
            BattleServer.requestShutdown();
        }
    }

    /** Reads the next battle request: a 32-bit length, and that many bytes of text. */
    static String readRequest() throws IOException {
        return new String(INPUT.readNBytes(INPUT.readInt()), StandardCharsets.UTF_8);
    }
}
