package dev.weir.project.settings;

import dev.weir.base.Age;
import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.SparkSettings;
import dev.weir.lake.LakeSettings;
import dev.weir.project.alerts.AlertSettings;
import dev.weir.project.loads.Secret;
import dev.weir.project.settings.BaseContext.SecretAccess;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All that can be known of a project without parsing its models. Immutable. */
public final class ProjectSettings {
  private final ProjectOptions options;
  private final Map<String, Yaml> commandVars;
  private final Target target;
  private final LakeSettings lake;
  private final Optional<Secret> piiKey;
  private final Age keep;
  private final Optional<Rates> rates;
  private final WeirFile weirFile;
  private final AlertSettings alerts;
  private final OpenLineageSettings openLineage;
  private final PackageSettings root;
  private final SavedState state;
  private final Optional<Rehearsal> rehearsal;

  private ProjectSettings(ProjectOptions options, Optional<Rehearsal> rehearsal) {
    this(options, rehearsal, () -> new WeirFile(options));
  }

  private ProjectSettings(
      ProjectOptions options, Optional<Rehearsal> rehearsal, Supplier<WeirFile> file) {
    this.options = options;
    this.rehearsal = rehearsal;
    Path directory = options.sourceDirectory();
    Yaml written = projectFile(directory);
    weirFile = file.get();
    commandVars = commandVars(options);
    ValueRenderer early =
        new ValueRenderer(new BaseContext(options, commandVars, null, SecretAccess.REFUSED));
    Target chosen =
        new Profiles(
                options,
                new ValueRenderer(
                    new BaseContext(options, commandVars, null, SecretAccess.ALLOWED)))
            .target(
                written.find("profile").map(early::render).map(Yaml::text),
                early.render(written.require("name")).text(),
                weirFile.targets());
    EngineKind engine =
        options.flags().engine().orElseGet(() -> weirFile.engine(chosen.name(), early));
    target = (rehearsal.isPresent() ? chosen.readingOnly() : chosen).on(EngineChoice.of(engine));
    state = new SavedState(options.flags(), target.database());
    root = PackageSettings.of(directory, "", written, new ValueRenderer(context(commandVars)));
    BaseContext connecting = new BaseContext(options, vars(root), target, SecretAccess.ALLOWED);
    lake =
        lakeOf(target.name(), new ValueRenderer(connecting))
            .from(options.standpoint())
            .borrowing(lenders());
    keep = weirFile.keep(target.name(), new ValueRenderer(connecting));
    openLineage =
        new OpenLineageSettings(
            weirFile.openLineage(target.name(), new ValueRenderer(connecting)), options);
    rates = Rates.of(weirFile.section("cost", target.name(), new ValueRenderer(connecting)));
    alerts = weirFile.alerts(target.name(), value -> new ValueRenderer(connecting).render(value));
    piiKey = weirFile.piiKey(target.name(), new ValueRenderer(connecting));
  }

  private LakeSettings lakeOf(String targetName, ValueRenderer renderer) {
    LakeSettings written = weirFile.lake(targetName, renderer);
    return weirFile
        .store(targetName, renderer)
        .map(store -> written.reaching(store.settings(options, spillDirectory())))
        .orElse(written);
  }

  private Map<String, Supplier<LakeSettings>> lenders() {
    Map<String, Supplier<LakeSettings>> lenders = new TreeMap<>();
    Stream.concat(weirFile.targets().stream(), deferTarget().stream())
        .filter(name -> !name.equals(target.name()))
        .forEach(name -> lenders.put(name.toLowerCase(Locale.ROOT), () -> lending(name).lake()));
    return lenders;
  }

  /** The target whose lake {@code --defer} reads, if the command or weir.yml names one. */
  public Optional<String> deferTarget() {
    return options
        .flags()
        .argument("defer_target")
        .or(
            () ->
                weirFile
                    .deferTarget(target.name())
                    .map(name -> new ValueRenderer(connectingContext()).render(name).text()));
  }

  /** The settings of another target, as far as this one needs them to read its lake. */
  public ProjectSettings lending(String lender) {
    return new ProjectSettings(
        options.reading(lender),
        Optional.empty(),
        () -> weirFile.lending(lender, target.name(), new ValueRenderer(connectingContext())));
  }

  /** Reads dbt_project.yml, profiles.yml and weir.yml. A problem may quote {@link Secrets}. */
  public static ProjectSettings read(ProjectOptions options) {
    return new ProjectSettings(options, Optional.empty());
  }

  /** The settings of one more invocation, which touches nothing real. */
  public ProjectSettings rehearsing(Rehearsal setting) {
    return new ProjectSettings(options.again(setting.target()), Optional.of(setting));
  }

  /** What must not be stored or shown: the secret variables, and the catalog's password. */
  public Secrets secrets() {
    return new Secrets(options.environment()).and(CatalogKeys.secrets(lake.catalog()));
  }

  /**
   * The entries under {@code jobs} for the target, with their keys checked and nothing rendered.
   */
  public List<Yaml> jobs() {
    return weirFile.jobs(target.name());
  }

  public Optional<Rehearsal> rehearsal() {
    return rehearsal;
  }

  static Yaml projectFile(Path directory) {
    Path file = directory.resolve(PackageSettings.FILE);
    if (!Files.exists(file)) {
      throw Problem.of(ErrorCode.PROJECT_NOT_FOUND, "There is no dbt_project.yml in %s.", directory)
          .withHint("Name the project's folder with --project-dir, or start one with 'weir init'.")
          .toException();
    }
    return Yaml.read(file, PackageSettings.FILE);
  }

  static Map<String, Yaml> commandVars(ProjectOptions options) {
    Yaml vars = Yaml.parse(Optional.ofNullable(options.vars()).orElse(""), "--vars");
    if (!vars.isMapping() && !vars.isNull()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "This must be a YAML mapping.")
          .at(Location.of("--vars"))
          .withHint("Write it as --vars '{name: value}', with a space after the colon.")
          .toException();
    }
    return vars.entries();
  }

  public ProjectOptions options() {
    return options;
  }

  public String name() {
    return root.name();
  }

  public Path directory() {
    return options.projectDirectory();
  }

  public Target target() {
    return target;
  }

  public LakeSettings lake() {
    return rehearsal.map(Rehearsal::lake).orElse(lake);
  }

  /** Where weir.yml says that the pii key is, if it does. */
  public Optional<Secret> piiKey() {
    return piiKey;
  }

  /**
   * A mapping of weir.yml, as it is for the target. It is rendered only now, so the commands that
   * do not ask need none of its variables.
   */
  public Yaml section(String name) {
    return weirFile.section(name, target.name(), new ValueRenderer(connectingContext()));
  }

  /** Whether weir.yml has a cluster for the target, or the command asks for one. */
  public boolean namesSpark() {
    return target.engine().kind() == EngineKind.SPARK || weirFile.has("spark", target.name());
  }

  /** The cluster. It is a problem to ask if weir.yml names none. */
  public SparkSettings spark() {
    return SparkSection.read(section("spark"), target.name());
  }

  public AlertSettings alerts() {
    return alerts;
  }

  public OpenLineageSettings openLineage() {
    return openLineage;
  }

  /** How long a state of the lake is kept after a later one has taken its place. */
  public Age keep() {
    return keep;
  }

  /** The prices of time, bytes and storage, if weir.yml has any. */
  public Optional<Rates> rates() {
    return rates;
  }

  /** Where artifacts and compiled SQL go; absolute. */
  public Path targetDirectory() {
    return directory()
        .resolve(
            Optional.ofNullable(options.targetPath())
                .map(Path::toString)
                .or(() -> root.content().find("target-path").map(Yaml::text))
                .orElse("target"));
  }

  /** Where commands make their folders of working files. */
  public Path spillDirectory() {
    return targetDirectory().resolve("spill");
  }

  /** The project's own dbt_project.yml. */
  public PackageSettings root() {
    return root;
  }

  /** Reads the dbt_project.yml of the package in a folder, named relative to the project. */
  public PackageSettings readPackage(String folder) {
    Path directory = options.sourceDirectory().resolve(folder);
    String shownAs = folder + "/";
    Yaml written =
        Yaml.read(directory.resolve(PackageSettings.FILE), shownAs + PackageSettings.FILE);
    return PackageSettings.of(directory, shownAs, written, new ValueRenderer(context(commandVars)));
  }

  /** Those of {@code --vars}. */
  public Map<String, Yaml> commandVars() {
    return commandVars;
  }

  /**
   * The variables that a package sees. {@code --vars} beats the project's file, which beats the
   * package's; in each file, those under the package's name beat the others.
   */
  public Map<String, Yaml> vars(PackageSettings owner) {
    Map<String, Yaml> merged = new HashMap<>();
    for (PackageSettings level : List.of(owner, root)) {
      Yaml vars = level.content().get("vars");
      merged.putAll(vars.entries());
      vars.find(owner.name())
          .filter(Yaml::isMapping)
          .ifPresent(own -> merged.putAll(own.entries()));
    }
    merged.putAll(commandVars);
    return merged;
  }

  /** The names that any template sees, with the given variables and no secrets. */
  public BaseContext context(Map<String, Yaml> vars) {
    return new BaseContext(options, vars, target, SecretAccess.REFUSED);
  }

  /**
   * The names that a load's {@code from} sees. It says where to connect, so it may read secrets.
   */
  public BaseContext connectingContext() {
    return new BaseContext(options, vars(root()), target, SecretAccess.ALLOWED);
  }

  /** An entry of {@code flags} in the project's dbt_project.yml. */
  public Optional<Yaml> projectFlag(String name) {
    return root.content().get("flags").find(name);
  }

  public SavedState state() {
    return state;
  }
}
