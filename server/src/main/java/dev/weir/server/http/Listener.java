package dev.weir.server.http;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The socket that the server listens on, with or without TLS. */
public final class Listener {
  private final ServerSettings settings;
  private final Optional<SSLContext> tls;

  public Listener(ServerSettings settings) {
    this.settings = settings;
    this.tls = settings.tls().map(PemFiles::context);
  }

  public void install(JavalinConfig config) {
    config.jetty.addConnector(this::connector);
  }

  private ServerConnector connector(Server jetty, HttpConfiguration http) {
    ServerConnector connector;
    if (tls.isPresent()) {
      // The gate decides which host names are this server's.
      http.addCustomizer(new SecureRequestCustomizer(false));
      SslContextFactory.Server factory = new SslContextFactory.Server();
      factory.setSslContext(tls.get());
      connector = new ServerConnector(jetty, factory, new HttpConnectionFactory(http));
    } else {
      connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    }
    connector.setHost(settings.host());
    connector.setPort(settings.port());
    return connector;
  }

  public void start(Javalin javalin) {
    try {
      javalin.start();
    } catch (JavalinException failure) {
      Throwable cause = ExceptionUtils.getRootCause(failure);
      throw Problem.of(
              ErrorCode.NETWORK_ERROR,
              "Cannot listen on port %d of %s: %s.",
              settings.port(),
              settings.host(),
              cause instanceof UnresolvedAddressException
                  ? "there is no such host"
                  : cause.getMessage())
          .withHint("Choose a free port with --port, and an address of this machine with --host.")
          .toException(failure);
    }
  }
}
