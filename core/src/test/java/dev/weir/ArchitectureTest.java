package dev.weir;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.weir.cli.Main;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the floors that docs/architecture.md describes. A room is a package under dev.weir. */
class ArchitectureTest {
  private static final String ROOT = "dev.weir.";
  private static final List<Set<String>> FLOORS =
      List.of(
          Set.of("base"),
          Set.of("jinja", "lake"),
          Set.of("project", "engine"),
          Set.of("plan", "write"),
          Set.of("load", "model", "check"),
          Set.of("run", "ops"),
          Set.of("jobs"),
          Set.of("cli"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.weir");

  private final Map<String, Integer> floors = new HashMap<>();

  ArchitectureTest() {
    FLOORS.forEach(rooms -> rooms.forEach(room -> floors.put(room, FLOORS.indexOf(rooms))));
  }

  @Test
  void theRoomsAreExactlyThoseOfTheFloors() {
    assertThat(CLASSES.stream().map(ArchitectureTest::room).distinct())
        .containsExactlyInAnyOrderElementsOf(floors.keySet());
  }

  @Test
  void roomsUseOnlyLowerFloors() {
    assertThat(
            CLASSES.stream()
                .flatMap(origin -> origin.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(use -> !mayUse(room(use.getOriginClass()), room(use.getTargetClass())))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void onlyMainTouchesTheProcess() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Main.class)
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(CLASSES);
  }

  private boolean mayUse(String user, String used) {
    // An operation such as approving a delivery works in the same workspace as a run.
    return user.equals(used)
        || floors.get(user) > floors.get(used)
        || (user.equals("ops") && used.equals("run"));
  }

  private static String room(JavaClass type) {
    return type.getPackageName().substring(ROOT.length()).split("\\.", 2)[0];
  }
}
