package dev.weir.jdbc;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * Speaks enough of SQL Server's protocol, TDS 7.4, for its real driver to sign in and decode a
 * result. It runs no SQL: every {@code select} gets one prepared answer. Bytes are in hexadecimal.
 */
final class TabularStream implements AutoCloseable {
  static final String COLLATION = "0904d00034";

  private static final int SIGN_IN = 0x10;
  private static final int GREETING = 0x12;
  private static final int HEADER_BYTES = 8;
  private static final String DONE = "fd 0000 0000 0000000000000000";

  /** The server's version, and that it has no encryption. */
  private static final String GREETED = "00 000b 0006 01 0011 0001 ff 100000000000 02";

  /** The database's collation, and the versions of the protocol and the server. */
  private static final String SIGNED_IN =
      "e3 0800 07 05" + COLLATION + "00 ad 0a00 01 74000004 00 10000000" + DONE;

  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile String answer = DONE;

  /**
   * A column and its one value.
   *
   * @param type the user type, the flags and the type, as the protocol describes a column
   */
  record Field(String name, String type, String value) {}

  TabularStream() throws IOException {
    Thread server = new Thread(this::serve);
    server.setDaemon(true);
    server.start();
  }

  String url() {
    return "jdbc:sqlserver://127.0.0.1:" + listener.getLocalPort() + ";encrypt=false";
  }

  /** The printable characters of each request so far. */
  List<String> requests() {
    return requests;
  }

  void answerWith(List<Field> row) {
    answer = result(row) + DONE;
  }

  /** The error comes after the row, if there is one. */
  void failWith(List<Field> row, int number, String message) {
    String error =
        littleEndian(number, 4)
            + "0110"
            + littleEndian(message.length(), 2)
            + text(message)
            + "000001000000";
    answer =
        (row.isEmpty() ? "" : result(row))
            + "aa"
            + littleEndian(error.length() / 2, 2)
            + error
            + "fd 0200 0000 0000000000000000";
  }

  private static String result(List<Field> row) {
    return "81"
        + littleEndian(row.size(), 2)
        + row.stream()
            .map(each -> each.type() + littleEndian(each.name().length(), 1) + text(each.name()))
            .collect(Collectors.joining())
        + row.stream().map(Field::value).collect(Collectors.joining("", "d1", ""));
  }

  static String littleEndian(long number, int bytes) {
    return HexFormat.of().toHexDigits(Long.reverseBytes(number)).substring(0, 2 * bytes);
  }

  static String text(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_16LE));
  }

  private void serve() {
    while (!listener.isClosed()) {
      try (Socket client = listener.accept()) {
        client.setTcpNoDelay(true);
        DataInputStream input = new DataInputStream(client.getInputStream());
        while (true) {
          client.getOutputStream().write(packet(reply(input)));
        }
      } catch (IOException ended) {
        // The client has left, or the test is over.
      }
    }
  }

  private String reply(DataInputStream input) throws IOException {
    StringBuilder printable = new StringBuilder();
    byte[] header = new byte[HEADER_BYTES];
    do {
      input.readFully(header);
      int length = Byte.toUnsignedInt(header[2]) << 8 | Byte.toUnsignedInt(header[3]);
      for (byte each : input.readNBytes(length - HEADER_BYTES)) {
        printable.append(each < ' ' ? "" : (char) each);
      }
    } while ((header[1] & 1) == 0);
    requests.add(printable.toString());
    return switch (header[0]) {
      case GREETING -> GREETED;
      case SIGN_IN -> SIGNED_IN;
      default -> printable.indexOf("select ") < 0 ? DONE : answer;
    };
  }

  private static byte[] packet(String content) throws IOException {
    byte[] bytes = HexFormat.of().parseHex(content.replace(" ", ""));
    ByteArrayOutputStream packet = new ByteArrayOutputStream();
    DataOutputStream output = new DataOutputStream(packet);
    output.writeShort(0x0401);
    output.writeShort(HEADER_BYTES + bytes.length);
    output.writeInt(0x0100);
    output.write(bytes);
    return packet.toByteArray();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
