package dev.weir.benchmark.sources;

import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Duck;
import dev.weir.benchmark.Measurement;
import dev.weir.benchmark.Program;
import dev.weir.benchmark.Result;
import dev.weir.load.LoopbackServer;
import dev.weir.servers.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tables that are read whole over JDBC. */
final class DatabaseSources {
  private static final String CREATE = "create table orders (" + Orders.COLUMNS + ")";
  private static final int BATCH_ROWS = 10_000;

  private DatabaseSources() {}

  static Source postgres(Server server) {
    return (orders, folder) -> {
      String url = server.source().url();
      Program psql =
          new Program(
              List.of(
                  LoopbackServer.program("postgresql/bin/psql"),
                  "--no-psqlrc",
                  "--set=ON_ERROR_STOP=1",
                  "--username=" + Server.USER,
                  "--dbname=" + url.substring("jdbc:".length())),
              folder,
              Map.of("PGPASSWORD", Server.PASSWORD));
      // Frozen rows leave the first reader no hint bits to write.
      String copy = "\\copy orders from %s (format csv, header, freeze)";
      psql.run(
          "--single-transaction",
          "--command=" + CREATE.replace("create", "create unlogged"),
          "--command=" + copy.formatted(Sql.literal(orders.csv().toString())),
          "--command=analyze orders");
      return new Delivery(from(url), List.of(() -> copyOut(psql, orders)));
    };
  }

  static Source mysql(Server server) {
    return (orders, folder) -> {
      dev.weir.servers.Source database = server.source();
      database.run("set global local_infile = on");
      // MyISAM fills several times faster than InnoDB.
      database.run(
          CREATE + " engine = MyISAM",
          "load data local infile %s into table orders fields terminated by ',' ignore 1 lines"
              .formatted(Sql.literal(orders.csv().toString())));
      return new Delivery(from(database.url()));
    };
  }

  static Delivery sqlite(Orders orders, Path folder) throws IOException, SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("orders.db");
    try (Connection connection = DriverManager.getConnection(url + "?journal_mode=off");
        Statement statement = connection.createStatement();
        Stream<String[]> texts = orders.texts()) {
      statement.execute(CREATE);
      connection.setAutoCommit(false);
      try (PreparedStatement insert =
          connection.prepareStatement("insert into orders values (?, ?, ?, ?, ?, ?)")) {
        Iterator<String[]> rows = texts.iterator();
        for (long count = 1; rows.hasNext(); count++) {
          String[] row = rows.next();
          for (int column = 0; column < row.length; column++) {
            insert.setString(column + 1, row[column]);
          }
          insert.addBatch();
          if (count % BATCH_ROWS == 0 || !rows.hasNext()) {
            insert.executeBatch();
          }
        }
      }
      connection.commit();
    }
    return new Delivery("jdbc: '" + url + "', table: orders");
  }

  private static Result.Peer copyOut(Program psql, Orders orders) throws Exception {
    String file = Sql.literal(psql.folder().resolve("copy.csv").toString());
    Measurement run = psql.run("--command=\\copy orders to " + file + " (format csv, header)");
    String copied = Duck.value(Orders.fingerprint("read_csv(" + file + ", all_varchar = true)"));
    Answers.require("psql", orders.answer(), copied);
    return new Result.Peer("psql `\\copy`", run);
  }

  private static String from(String url) {
    return "jdbc: '%s', user: %s, password: %s, table: orders"
        .formatted(url, Server.USER, Server.PASSWORD);
  }
}
