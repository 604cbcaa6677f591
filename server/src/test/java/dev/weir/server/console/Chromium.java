package dev.weir.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The headless Chromium on PATH, kept off the network. It notes whatever a page must never do. */
final class Chromium implements AutoCloseable {
  private static final double PATIENCE_MILLISECONDS = 120_000;

  private final Playwright playwright;
  private final Browser browser;
  private final List<String> faults = new ArrayList<>();

  Chromium() {
    playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(
                    Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        onPath("node").toString())));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(onPath("chromium"))
                    .setArgs(
                        List.of(
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync")));
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLISECONDS);
  }

  private static Path onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () -> new AssertionError(program + " is not on PATH. Run scripts/install-tools."));
  }

  /** A window with cookies of its own. */
  Page open(String address) {
    BrowserContext context = browser.newContext();
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    Page page = context.newPage();
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          // A breach of the content security policy is reported here, as is a missing file.
          if (message.type().equals("error")) {
            faults.add(page.url() + ": " + message.text());
          }
        });
    page.onDialog(
        dialog -> {
          faults.add("A script opened a dialog: " + dialog.message());
          dialog.dismiss();
        });
    page.onRequest(
        request -> {
          if (!request.url().matches("(http://127\\.0\\.0\\.1:|file:).*")) {
            faults.add("A page asked for " + request.url());
          }
        });
    page.navigate(address);
    return page;
  }

  /** Closes the windows, and fails if any page has misbehaved. */
  void closeWindows() {
    browser.contexts().forEach(BrowserContext::close);
    List<String> seen = List.copyOf(faults);
    faults.clear();
    assertThat(seen).isEmpty();
  }

  @Override
  public void close() {
    playwright.close();
  }
}
