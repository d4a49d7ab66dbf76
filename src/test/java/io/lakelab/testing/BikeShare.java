package io.lakelab.testing;

import static java.util.stream.Collectors.joining;

import io.lakelab.solution.Solution;

/** Submissions for the shipped pipeline lab. */
public final class BikeShare {
  private BikeShare() {}

  /** The lab's solution, as a script that plain PySpark runs. */
  public static String script() {
    return Solution.read(Lakelab.HOME.resolve("fixtures/bike-share/solutions/bike-share.ipynb"))
        .tasks()
        .stream()
        .flatMap(
            task ->
                task.cells().stream()
                    .map(cell -> "# " + task.title() + "\n" + inPython(cell.code())))
        .collect(joining("\n\n", "", "\n"));
  }

  private static String inPython(String cell) {
    return cell.replaceFirst("(?s)^%%sql\n(.*)", "spark.sql(\"\"\"$1\"\"\").show()")
        .replaceFirst("before - after$", "print($0)");
  }
}
