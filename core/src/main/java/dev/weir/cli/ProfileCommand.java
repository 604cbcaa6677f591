package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.ProfileReport;
import dev.weir.ops.profile.Profile;
import dev.weir.ops.profile.ProfilePage;
import dev.weir.ops.profile.Profiler;
import dev.weir.project.settings.Secrets;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code weir profile}. */
final class ProfileCommand {
  private ProfileCommand() {}

  static ExitCode execute(Context context) {
    Arguments arguments = context.arguments();
    Optional<Path> page = arguments.value(Flag.HTML).map(name -> page(context, name));
    Workspace workspace = context.workspace();
    Profile profile =
        Profiler.profile(
            workspace, arguments.operand().orElseThrow(), arguments.value(Flag.RUN).orElse(null));
    if (page.isPresent()) {
      new ProfilePage(profile, new Secrets(context.invocation().environment())::mask)
          .write(page.get(), workspace.settings().lake());
    }
    if (context.wantsJson()) {
      context.output().printJson(profile);
    } else if (page.isPresent()) {
      context.tell(List.of(Line.of("Wrote the profile to " + page.get() + ".")));
    } else {
      context.output().print(ProfileReport.lines(profile, context.output().width()));
    }
    return ExitCode.DONE;
  }

  /** The file is replaced, so a slip must not name a model or a data file. */
  private static Path page(Context context, String name) {
    if (!name.matches("(?is).*\\.html?")) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "%s is not named as an HTML file.", name)
          .withHint("End it in .html.")
          .toException();
    }
    return context.path(name);
  }
}
