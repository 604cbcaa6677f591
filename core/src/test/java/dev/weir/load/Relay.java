package dev.weir.load;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Stands between a client and a test's HTTP server, to see requests and to disturb answers. */
public final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final AtomicReference<Trap> trap = new AtomicReference<>();

  private record Trap(String text, Supplier<Boolean> goesOn) {}

  public Relay(int port) throws IOException {
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket client = listener.accept();
              Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
              sockets.addAll(List.of(client, server));
              threads.execute(() -> pass(client, server));
              threads.execute(() -> pass(server, client));
            }
          } catch (IOException closed) {
            threads.shutdown();
          }
        });
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The first lines of the requests since the last call. */
  public List<String> requests() {
    List<String> seen = List.copyOf(requests);
    requests.clear();
    return seen;
  }

  /** The next time that a text passes, asks whether the connection goes on or breaks there. */
  public void at(String text, Supplier<Boolean> goesOn) {
    trap.set(new Trap(text, goesOn));
  }

  private void pass(Socket from, Socket to) {
    try (from;
        to) {
      from.setTcpNoDelay(true);
      byte[] bytes = new byte[1 << 16];
      InputStream input = from.getInputStream();
      for (int count = input.read(bytes); count > 0; count = input.read(bytes)) {
        String text = new String(bytes, 0, count, StandardCharsets.ISO_8859_1);
        if (text.startsWith("GET ")) {
          requests.add(text.lines().findFirst().orElseThrow());
        }
        Trap set = trap.get();
        int place = set == null ? -1 : text.indexOf(set.text());
        if (set != null && place >= 0 && trap.compareAndSet(set, null) && !set.goesOn().get()) {
          to.getOutputStream().write(bytes, 0, place);
          return;
        }
        to.getOutputStream().write(bytes, 0, count);
      }
    } catch (IOException ended) {
      // One side has hung up, and the other is now closed too.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
