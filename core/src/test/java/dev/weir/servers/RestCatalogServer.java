package dev.weir.servers;

import dev.weir.lake.Lakes;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Iceberg's own REST catalog server on loopback, over its JDBC catalog and under {@link
 * CatalogRules}. One server lives as long as the JVM, and has any number of catalogs, each under a
 * path of its own.
 */
public final class RestCatalogServer {
  private static final Map<String, RestCatalogServer> CATALOGS = new ConcurrentHashMap<>();
  private static final int PORT = listen();

  private final String name = UUID.randomUUID().toString();
  private final Path folder;
  private final FileIO files;
  private final String warehouse;
  private final CatalogRules rules;
  private final RESTCatalogServlet servlet;
  private volatile Gateway gateway = Exchange::pass;

  /** Stands between the client and the server, as a proxy does. */
  @FunctionalInterface
  public interface Gateway {
    void handle(Exchange exchange) throws IOException, ServletException;
  }

  /** A request and its response. */
  public record Exchange(
      HttpServlet server, HttpServletRequest request, HttpServletResponse response) {
    /** Such as {@code POST /v1/namespaces}. */
    public String line() {
      return request.getMethod() + " " + request.getRequestURI();
    }

    public void pass() throws IOException, ServletException {
      server.service(request, response);
    }

    /** Lets the server act, and keeps its answer from the client. */
    public void passUnheard() throws IOException, ServletException {
      server.service(
          request,
          new HttpServletResponseWrapper(response) {
            @Override
            public PrintWriter getWriter() {
              return new PrintWriter(Writer.nullWriter());
            }
          });
    }

    /** The same exchange with the first match of a text taken out of its path. */
    public Exchange without(String text) {
      String path = request.getRequestURI().replaceFirst(Pattern.quote(text), "");
      HttpServletRequest shorter =
          new HttpServletRequestWrapper(request) {
            @Override
            public String getRequestURI() {
              return path;
            }
          };
      return new Exchange(server, shorter, response);
    }

    /** The same exchange for a gateway that has read the request's body. */
    public Exchange withBody(String body) {
      HttpServletRequest unread =
          new HttpServletRequestWrapper(request) {
            @Override
            public BufferedReader getReader() {
              return new BufferedReader(new StringReader(body));
            }
          };
      return new Exchange(server, unread, response);
    }

    /** Answers in the server's place, whatever the server has answered. */
    public void answer(int status, String body) throws IOException {
      response.reset();
      response.setStatus(status);
      response.setContentType("application/json");
      response.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
    }
  }

  /** A new, empty catalog, with its own database in a folder. */
  public RestCatalogServer(Path folder) {
    this(folder, new Lakes.OutsideFiles(), folder.resolve("lake/warehouse").toString());
  }

  /** The same for tables whose files are not on the disk. */
  public RestCatalogServer(Path folder, FileIO files, String warehouse) {
    this.warehouse = warehouse;
    this.files = files;
    this.folder = folder;
    folder.toFile().mkdirs();
    rules = new CatalogRules(contents(), warehouse);
    servlet = new RESTCatalogServlet(rules);
    CATALOGS.put(name, this);
  }

  /** The catalog at a URL that {@link #url} gave. */
  public static RestCatalogServer at(String url) {
    return Objects.requireNonNull(CATALOGS.get(url.substring(url.lastIndexOf('/') + 1)));
  }

  public String url() {
    return "http://127.0.0.1:" + PORT + "/" + name;
  }

  /** A way to what the server holds, past any gateway. Close it. */
  public JdbcCatalog contents() {
    JdbcCatalog catalog = new JdbcCatalog(properties -> files, null, true);
    catalog.initialize(
        "served",
        Map.of(
            "uri",
            "jdbc:sqlite:"
                + folder.resolve("server.db").toUri()
                + "?synchronous=off&busy_timeout=60000",
            "jdbc.schema-version",
            "V1",
            "warehouse",
            warehouse));
    return catalog;
  }

  /** Takes on these rules in the place of Lakekeeper's rule of empty folders. */
  public void enforce(CatalogRules.Rule... others) {
    rules.enforce(Set.of(others));
  }

  public void behind(Gateway next) {
    gateway = next;
  }

  private static int listen() {
    QueuedThreadPool threads = new QueuedThreadPool(32, 2);
    threads.setDaemon(true);
    org.eclipse.jetty.server.Server jetty = new org.eclipse.jetty.server.Server(threads);
    ServerConnector connector = new ServerConnector(jetty);
    connector.setHost(InetAddress.getLoopbackAddress().getHostAddress());
    connector
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setUriCompliance(UriCompliance.LEGACY);
    jetty.addConnector(connector);
    ServletContextHandler context = new ServletContextHandler();
    context.getServletHandler().setDecodeAmbiguousURIs(true);
    context.addServlet(new ServletHolder(new Router()), "/*");
    jetty.setHandler(context);
    try {
      jetty.start();
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
    return connector.getLocalPort();
  }

  private static final class Router extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      request.setCharacterEncoding("UTF-8");
      String name = request.getRequestURI().split("/", -1)[1];
      RestCatalogServer catalog = Objects.requireNonNull(CATALOGS.get(name));
      catalog.gateway.handle(new Exchange(catalog.servlet, request, response).without("/" + name));
    }
  }
}
