package io.lakelab.environment.existing;

import io.lakelab.input.CsvFile;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A class list or a list of reservations, whose columns fill an environment file's variables. */
public record Roster(Path environmentFile, CsvFile sheet, List<Entry> entries, Set<String> people) {
  private static final int MOST_ROWS = 5000;
  private static final List<String> NAMING =
      List.of(
          "student", "username", "user", "account", "reservation", "login", "email", "id", "name");

  /** One row, under the name that reports give it. */
  public record Entry(String name, CsvFile.Row row) {}

  public static Roster read(Path file, Path environmentFile) {
    Set<String> variables = EnvironmentFile.variables(environmentFile);
    CsvFile sheet = CsvFile.read(file, Stream.concat(NAMING.stream(), variables.stream()).toList());
    if (variables.stream().allMatch(variable -> sheet.indexOf(variable) < 0)) {
      throw LakelabException.badInput(
          "No column of %s is a variable of %s (%s), so every row would mean the same lake."
              .formatted(
                  TextFile.show(file),
                  TextFile.show(environmentFile),
                  variables.isEmpty() ? "it has none" : String.join(", ", variables)));
    }
    if (sheet.rows().isEmpty() || sheet.rows().size() > MOST_ROWS) {
      throw LakelabException.badInput(
          "%s has %d rows. A roster has 1 to %d."
              .formatted(TextFile.show(file), sheet.rows().size(), MOST_ROWS));
    }
    sheet.refuseTotal();

    Optional<String> naming =
        NAMING.stream().filter(column -> sheet.indexOf(column) >= 0).findFirst();
    Map<String, Entry> byName = new LinkedHashMap<>();
    Map<List<String>, CsvFile.Row> byLake = new HashMap<>();
    for (CsvFile.Row row : sheet.rows()) {
      List<String> lake = variables.stream().map(variable -> sheet.cell(row, variable)).toList();
      CsvFile.Row twin = lake.stream().allMatch(String::isEmpty) ? null : byLake.put(lake, row);
      if (twin != null) {
        throw sheet.error(
            row, "This row leads to the same lake as line %d.".formatted(twin.line()));
      }
      String name =
          naming
              .map(column -> sheet.cell(row, column))
              .filter(cell -> !cell.isEmpty())
              .orElse("line " + row.line());

      String unique = byName.containsKey(name) ? "%s (line %d)".formatted(name, row.line()) : name;
      byName.put(unique, new Entry(unique, row));
    }
    return new Roster(
        environmentFile, sheet, List.copyOf(byName.values()), Set.copyOf(byName.keySet()));
  }

  /** Some of the rows. */
  public Roster only(Predicate<Entry> chosen) {
    return new Roster(environmentFile, sheet, entries.stream().filter(chosen).toList(), people);
  }

  /** The environment of each row that completes the file. The others are reported one by one. */
  public Map<Entry, EnvironmentConfig> lakehouses() {
    Map<Entry, EnvironmentConfig> lakehouses = new LinkedHashMap<>();
    for (Entry entry : entries) {
      try {
        lakehouses.put(entry, lakehouse(entry));
      } catch (LakelabException incomplete) {
        // Asking for this row alone throws the same.
      }
    }
    return lakehouses;
  }

  /** The environment of one row. A variable that is no column comes from the process's own. */
  EnvironmentConfig lakehouse(Entry entry) {
    try {
      return EnvironmentFile.read(
          environmentFile,
          name -> sheet.indexOf(name) < 0 ? System.getenv(name) : sheet.cell(entry.row(), name),
          people);
    } catch (LakelabException problem) {
      throw sheet.error(entry.row(), "With this row: " + problem.getMessage());
    }
  }
}
