package io.lakelab.history;

import static java.util.stream.Collectors.joining;

import io.lakelab.table.Column;
import io.lakelab.table.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated way through a small lab: the states that it leaves, and the statements that do the
 * same in Spark. The lab loads a file, doubles the price of tea, inserts and deletes order 99, and
 * deletes the rye.
 */
public final class LabWork {
  public static final String ROLL_BACK = "ROLL BACK";
  public static final List<Order> FILE =
      List.of(
          new Order(1, "tea", 2),
          new Order(2, "jam", 4),
          new Order(3, "rye", 3),
          new Order(4, "tea", 5),
          new Order(5, "oat", 1),
          new Order(6, "rye", 7),
          new Order(7, "jam", 6),
          new Order(8, "ale", 9));
  static final Order ASKED = new Order(99, "fig", 8);
  private static final int FIRST_EXTRA = 100;

  private final Random random;
  private final Mistake mistake;
  private final String properties;
  private final List<TableState> states = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  private List<Order> rows = List.of();
  private int addedColumns;
  private int nextExtra = FIRST_EXTRA;

  /** One row. */
  public record Order(int id, String item, double price) {
    Order times(double factor) {
      return new Order(id, item, price * factor);
    }
  }

  /** The one real mistake in a piece of work. */
  public enum Mistake {
    NONE,
    ROW_NOT_LOADED,
    NO_UPDATE,
    UPDATE_TWICE,
    UPDATE_WITHOUT_WHERE,
    NO_INSERT,
    INSERT_LEFT,
    NO_DELETE,
    OTHER_ROW_DELETED,
    ROWS_DOUBLED,
    ONE_ROW_COPIED,
    RELOADED_AT_THE_END,
    DELETE_UNDONE
  }

  public LabWork(long seed, Mistake mistake) {
    this.random = new Random(seed);
    this.mistake = mistake;
    String mergeOnRead =
        "'write.update.mode' = 'merge-on-read', 'write.delete.mode' = 'merge-on-read',"
            + " 'format-version' = '%d'";
    this.properties =
        pick(List.of("'format-version' = '2'", mergeOnRead.formatted(2), mergeOnRead.formatted(3)));
    load();
    List<Runnable> tasks =
        new ArrayList<>(
            List.of(this::update, this::insertAndDelete, this::deleteRye, this::strayWrite));
    Collections.shuffle(tasks, random);
    for (Runnable task : tasks) {
      explore();
      task.run();
    }
    explore();
    if (mistake == Mistake.RELOADED_AT_THE_END) {
      write(FILE, null);
    }
  }

  public List<TableState> states() {
    return states;
  }

  /** With {@code %1$s} for the table and {@code %2$s} for its catalog. */
  public List<String> statements() {
    return statements;
  }

  @Override
  public String toString() {
    return mistake
        + " in\n"
        + String.join("\n", statements)
            .replaceAll("USING iceberg.*? AS |SELECT id, item.*? VALUES | AS t .*", "");
  }

  private void load() {
    List<Order> file = mistake == Mistake.ROW_NOT_LOADED ? FILE.subList(0, 7) : FILE;
    switch (random.nextInt(7)) {
      case 0 -> replace(file.subList(0, 1 + random.nextInt(5)));
      case 1 -> replace(plus(file, file));
      case 2 -> {
        replace(file);
        change(order -> true, order -> order.times(3), "UPDATE %1$s SET price = price * 3");
      }
      case 3 -> {
        int part = 1 + random.nextInt(6);
        replace(file.subList(0, part));
        append(file.subList(part, file.size()));
        return;
      }
      case 4 -> {
        replace(List.of(new Order(nextExtra++, "try", 0)));
        append(file);
        return;
      }
      default -> {
        replace(file);
        return;
      }
    }
    write(file, null);
  }

  private void update() {
    int times = mistake == Mistake.NO_UPDATE ? 0 : mistake == Mistake.UPDATE_TWICE ? 2 : 1;
    Predicate<Order> chosen =
        order -> mistake == Mistake.UPDATE_WITHOUT_WHERE || order.item().equals("tea");
    String where = mistake == Mistake.UPDATE_WITHOUT_WHERE ? "true" : "item = 'tea'";
    for (int i = 0; i < times; i++) {
      if (random.nextInt(4) == 0) {
        List<Order> updated = rows.stream().filter(chosen).map(order -> order.times(2)).toList();
        remove(chosen, where);
        append(updated);
      } else {
        change(chosen, order -> order.times(2), "UPDATE %1$s SET price = price * 2 WHERE " + where);
      }
    }
  }

  private void insertAndDelete() {
    if (mistake != Mistake.NO_INSERT) {
      write(plus(rows, List.of(ASKED)), "INSERT INTO %1$s " + query(List.of(ASKED)));
      explore();
      if (mistake != Mistake.INSERT_LEFT) {
        remove(ASKED::equals, "id = 99");
      }
    }
  }

  private void deleteRye() {
    if (mistake != Mistake.NO_DELETE) {
      remove(order -> order.item().equals("rye"), "item = 'rye'");
    }
    if (mistake == Mistake.DELETE_UNDONE) {
      append(FILE.stream().filter(order -> order.item().equals("rye")).toList());
    }
  }

  private void strayWrite() {
    if (mistake == Mistake.OTHER_ROW_DELETED) {
      remove(order -> order.id() == 5, "id = 5");
    } else if (mistake == Mistake.ROWS_DOUBLED) {
      write(plus(rows, rows), "INSERT INTO %1$s SELECT * FROM %1$s");
    } else if (mistake == Mistake.ONE_ROW_COPIED) {
      append(List.of(FILE.get(1)));
    }
  }

  /** Work that a reading may set aside. */
  private void explore() {
    List<Order> before = rows;
    switch (random.nextInt(12)) {
      case 0, 1 ->
          append(
              Stream.generate(() -> new Order(nextExtra++, pick(List.of("tea", "rye", "nut")), 3))
                  .limit(1 + random.nextInt(9))
                  .toList());
      case 2 -> remove(order -> order.id() >= FIRST_EXTRA, "id >= " + FIRST_EXTRA);
      case 3 -> {
        addedColumns++;
        replace(rows);
      }
      case 4 ->
          commit(
              rows,
              false,
              "CALL %2$s.system.rewrite_data_files(table => '%1$s', options => map('rewrite-all',"
                  + " 'true'))");
      case 5 -> statements.addAll(List.of("UPDATE %1$s SET price = 0", ROLL_BACK));
      case 6 -> {
        remove(order -> order.id() < 5, "id < 5");
        write(before, null);
      }
      case 7 -> {
        change(
            order -> order.id() > 1,
            order -> order.times(4),
            "UPDATE %1$s SET price = price * 4 WHERE id > 1");
        change(
            order -> order.id() > 1,
            order -> order.times(0.25),
            "UPDATE %1$s SET price = price / 4 WHERE id > 1");
      }
      default -> {}
    }
  }

  private void change(Predicate<Order> chosen, UnaryOperator<Order> edit, String statement) {
    write(
        rows.stream().map(order -> chosen.test(order) ? edit.apply(order) : order).toList(),
        statement);
  }

  private void remove(Predicate<Order> chosen, String where) {
    write(rows.stream().filter(chosen.negate()).toList(), "DELETE FROM %1$s WHERE " + where);
  }

  private void append(List<Order> more) {
    commit(plus(rows, more), false, "INSERT INTO %1$s " + query(more));
  }

  /** Leaves these rows, in any write mode. Without a statement, the whole table is written. */
  private void write(List<Order> next, String statement) {
    switch (statement == null ? random.nextInt(3) : random.nextInt(7)) {
      case 0 -> replace(next);
      case 1 -> commit(next, false, "INSERT OVERWRITE %1$s " + query(next));
      case 2 -> {
        commit(List.of(), false, "DELETE FROM %1$s");
        append(next);
      }
      default -> commit(next, false, statement);
    }
  }

  private void replace(List<Order> next) {
    commit(
        next,
        true,
        "CREATE OR REPLACE TABLE %1$s USING iceberg TBLPROPERTIES ("
            + properties
            + ") AS "
            + query(next));
  }

  private void commit(List<Order> next, boolean replaces, String statement) {
    rows = next;
    statements.add(statement);
    Rows state = toRows(next);
    for (int i = 0; i < addedColumns; i++) {
      state =
          state.map(
              plus(state.columns(), List.of(new Column("note" + i, "int"))),
              row -> plus(row, List.of(row.get(0))));
    }
    states.add(new TableState(state, replaces));
  }

  static Rows toRows(List<Order> orders) {
    Rows rows =
        new Rows(
            List.of(
                new Column("id", "int"),
                new Column("item", "string"),
                new Column("price", "double")));
    orders.forEach(order -> rows.add(List.of(order.id(), order.item(), order.price())));
    return rows;
  }

  private String query(List<Order> orders) {
    return "SELECT id, item, price%s FROM VALUES %s AS t (id, item, price)%s"
        .formatted(
            IntStream.range(0, addedColumns)
                .mapToObj(", id AS note%d"::formatted)
                .collect(joining()),
            (orders.isEmpty() ? FILE : orders)
                .stream()
                    .map(
                        order ->
                            "(%d, '%s', %sD)".formatted(order.id(), order.item(), order.price()))
                    .collect(joining(", ")),
            orders.isEmpty() ? " LIMIT 0" : "");
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> List<T> plus(List<T> first, List<? extends T> more) {
    return Stream.<T>concat(first.stream(), more.stream()).toList();
  }
}
