package dev.weir.server;

import dev.weir.cli.Hosting;
import dev.weir.run.Workspace;
import dev.weir.server.state.Projects;
import dev.weir.server.state.SharedLake;

/** What pages and the API are made from. All of it is thread-safe. */
public record Site(Hosting hosting, Projects projects, SharedLake lake) implements AutoCloseable {
  static Site open(Hosting hosting, Workspace workspace) {
    Projects projects = new Projects(hosting, workspace);
    return new Site(hosting, projects, new SharedLake(workspace.settings().lake()));
  }

  @Override
  public void close() {
    lake.close();
  }
}
