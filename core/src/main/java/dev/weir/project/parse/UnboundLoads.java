package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Values;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.settings.BaseContext;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.TimeVariables;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.template.Vars;
import dev.weir.project.yaml.Yaml;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a load use a variable that only some jobs set. Every other command parses the load with a
 * stand-in, and is refused if it would run it. It also notes the loads whose rows a job's time
 * chooses. For one thread.
 */
final class UnboundLoads {
  private final ProjectSettings settings;
  private final SortedMap<String, Problem> problems = new TreeMap<>();
  private @Nullable String lacking;
  private boolean usedTime;
  private boolean isDated;

  private final class Variable implements Callable {
    private final Vars plain;

    Variable(Vars plain) {
      this.plain = plain;
    }

    @Override
    public Object call(Arguments arguments) {
      Parameters parameters = arguments.bind("var", "var_name", "default");
      String name = parameters.text("var_name");
      usedTime |= plain.values().containsKey("run_time") && isOfTime(name);
      boolean isSet = plain.values().containsKey(name) || parameters.given("default") != null;
      Optional<Object> standIn = isSet ? Optional.empty() : standIn(name);
      standIn.ifPresent(any -> lacking = name);
      return standIn.orElseGet(() -> plain.call(arguments));
    }

    @Override
    public @Nullable Object attribute(String name) {
      return plain.attribute(name);
    }
  }

  UnboundLoads(ProjectSettings settings) {
    this.settings = settings;
  }

  /** By the name of a load, why it cannot run. */
  SortedMap<String, Problem> problems() {
    return problems;
  }

  /**
   * @param choosesRows whether a text has a say in which rows the load reads
   */
  UnaryOperator<Yaml> renderer(BaseContext context, Predicate<Yaml> choosesRows) {
    Callable variable = new Variable(Vars.plain(context.vars()));
    ValueRenderer renderer =
        new ValueRenderer(name -> name.equals("var") ? variable : context.resolve(name));
    return text -> {
      usedTime = false;
      Yaml value = renderer.render(text);
      isDated |= usedTime && choosesRows.test(text);
      return value;
    };
  }

  /** Call it after each load has been rendered. */
  LoadDefinition rendered(LoadDefinition load) {
    LoadDefinition known = isDated ? load.dated() : load;
    isDated = false;
    String name = lacking;
    lacking = null;
    if (name != null) {
      problems.put(
          load.name().toLowerCase(Locale.ROOT),
          Problem.of(
                  ErrorCode.TEMPLATE_ERROR,
                  "The load %s needs the variable '%s', which has no value here.",
                  load.name(),
                  name)
              .at(load.location())
              .withHint(
                  (TimeVariables.standIn(name).isPresent()
                          ? TimeVariables.hint(name)
                          : "Run the job that sets it, or give --vars.")
                      + " Or leave the load out with --exclude source:"
                      + load.name()
                      + "."));
    }
    return known;
  }

  /** One of a firing's variables, or one that a job makes of those. */
  private boolean isOfTime(String name) {
    return TimeVariables.standIn(name).isPresent()
        || settings.jobs().stream()
            .flatMap(job -> job.get("vars").find(name).stream())
            .flatMap(value -> Stream.of(String.valueOf(value.plain()).split("['\"]", -1)))
            .anyMatch(word -> TimeVariables.standIn(word).isPresent());
  }

  private Optional<Object> standIn(String name) {
    return TimeVariables.standIn(name)
        .<Object>map(text -> text)
        .or(
            () ->
                settings.jobs().stream()
                    .flatMap(job -> job.get("vars").find(name).stream())
                    .findFirst()
                    .map(value -> Values.from(value.plain())));
  }
}
