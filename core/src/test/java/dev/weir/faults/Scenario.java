package dev.weir.faults;

import dev.weir.base.Json;
import java.io.IOException;
import java.util.List;

/** A command that changes the lake, and the project as it is just before. */
enum Scenario {
  FIRST_BUILD,
  LATER_BUILD,
  APPROVE,
  ROLLBACK,
  MERGE,
  MAINTAIN,
  FORGET;

  /** The tag that all but the first have, and that must read the same whatever happens. */
  static final String TAG = "first";

  /** Makes the project, and gives the command. */
  List<String> prepare(Shop shop) throws IOException {
    shop.create();
    List<String> build = List.of("build", "--threads", "1");
    if (this == FIRST_BUILD) {
      return build;
    }
    shop.expect(0, "build");
    shop.expect(0, "tag", TAG);
    shop.deliver(
        2,
        "id,town\np1,Kiel\np3,gone\np4,Hof",
        this == APPROVE
            ? "id,person,amount\n4,p4,40\n5,p1,few\n6,p2,some"
            : "id,person,amount\n4,p4,40\n5,p1,few");
    return switch (this) {
      case FIRST_BUILD, LATER_BUILD -> build;
      case APPROVE -> List.of("approve", build(shop, 1));
      case ROLLBACK -> List.of("rollback", build(shop, 0));
      case MERGE -> {
        shop.expect(0, "branch", "create", "trial");
        shop.expect(0, "build", "--branch", "trial");
        yield List.of("branch", "merge", "trial");
      }
      case MAINTAIN -> {
        build(shop, 0);
        yield List.of("maintain", "--keep", "0s");
      }
      case FORGET -> {
        build(shop, 0);
        yield List.of("forget", "person=p2", "--yes");
      }
    };
  }

  private static String build(Shop shop, int code) {
    return Json.tree(shop.expect(code, "build", "--threads", "1", "--json")).path("id").asText();
  }
}
