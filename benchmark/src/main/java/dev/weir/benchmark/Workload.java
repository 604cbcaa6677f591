package dev.weir.benchmark;

/**
 * What {@code --only} chooses by name. One that throws is reported as failed, and the rest go on.
 */
public record Workload(String name, Body body) {
  /** Makes its data, runs its contestants, checks their answers, and only then records them. */
  public interface Body {
    void run(Bench bench) throws Exception;
  }
}
