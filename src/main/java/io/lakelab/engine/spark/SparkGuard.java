package io.lakelab.engine.spark;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.lakelab.engine.Engine;
import io.lakelab.guard.StatementGuard;
import io.lakelab.guard.WriteScope;
import io.lakelab.protocol.SyntaxTree;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Rows;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The guard of a Spark session, whichever Spark it is on. */
final class SparkGuard extends StatementGuard {
  /** These read, or change the session alone. */
  private static final String HARMLESS =
      "StatementDefault|(Show|Describe|Use|Refresh|Reset|Fail).*|.*Variable|.*CursorStatement"
          + "|Set(Catalog|TimeZone|Path)|UncacheTable|ClearCache";

  private static final String ROW_WRITES =
      "Insert(Into|Overwrite).+|DeleteFromTable|UpdateTable|MergeIntoTable";
  private static final String NAMESPACE_CHANGES = ".*Namespace.*|AnalyzeTables";
  private static final String TABLE_CHANGES =
      "(Create|Replace|Drop|Add|Alter|Rename|Set|Unset|Truncate|Repair|Comment).*(Table|View|Function).*"
          + "|(Create|Drop)Index|Analyze|AlterClusterBy|Hive.*Columns?|CommentColumn|RecoverPartitions";
  private static final String NAMES = "IdentifierReference|TableIdentifier|MultipartIdentifier";

  /** Iceberg's procedures, each with its parameters up to the last that names a table or a path. */
  private static final Map<String, List<String>> PROCEDURES =
      Map.of(
          "remove_orphan_files",
          List.of("table", "older_than", "location"),
          "snapshot",
          List.of("source_table", "table", "location", "properties"),
          "migrate",
          List.of("table", "properties"),
          "add_files",
          List.of("table", "source_table"),
          "register_table",
          List.of("table", "metadata_file"),
          "rewrite_table_path",
          List.of(
              "table",
              "source_prefix",
              "target_prefix",
              "start_version",
              "end_version",
              "staging_location"));

  /** Those whose first parameter is the only such. */
  private static final String TABLE_PROCEDURES =
      "rollback_to_(snapshot|timestamp)|(set_current|cherrypick)_snapshot|publish_changes|fast_forward|expire_snapshots"
          + "|rewrite_(data_files|manifests|position_delete_files)|compute_(table|partition)_stats";

  private final Function<String, Optional<SyntaxTree>> parser;
  private final Set<String> settings;

  /** Spark writes through a temp view to what is behind it. For each: whether that is in scope. */
  private final Map<String, Boolean> tempViews = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The global temp views and changelog views that the session has made, and so may drop. */
  private final Set<String> otherViews = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** A guard for a session that was opened with settings of these names. */
  SparkGuard(
      WriteScope scope,
      Set<String> settings,
      Function<String, Optional<SyntaxTree>> parser,
      Function<String, Rows> engine) {
    super(scope, engine);
    this.settings = settings;
    this.parser = parser;
  }

  /** Refuses a DataFrame's write to a table outside the scope. */
  void checkWrite(String table, Map<String, String> properties) {
    scope.require(holdsTable(name(table)), table);
    properties.forEach((key, value) -> checkProperty(key, value));
  }

  /** Notes a temp view that has been made of the files at a path. */
  void sawTempView(String view, String path) {
    tempViews.put(unquoted(view), scope.holdsPath(path));
  }

  @Override
  protected Optional<SyntaxTree> parse(String sql) {
    // Spark fills its own variables in before it parses.
    return sql.contains("${") ? Optional.empty() : parser.apply(sql);
  }

  @Override
  protected Runnable check(SyntaxTree statement) {
    if (statement.is("Explain")) {
      // These two run while they are analysed.
      return statement.lastChild().is("Call|VisitExecuteImmediate")
          ? check(statement.lastChild())
          : NOTHING;
    } else if (statement.is("VisitExecuteImmediate")) {
      return check(String.valueOf(value(statement.children().get(0).children().get(2))));
    } else if (statement.is("CacheTable|CreateTempViewUsing") || isTemporary(statement)) {
      return checkTemporary(statement);
    } else if (statement.is("Call")) {
      return checkCall(statement);
    } else if (statement.is("Set(Quoted)?Configuration")) {
      List<String> setting =
          Splitter.on('=')
              .limit(2)
              .trimResults(CharMatcher.anyOf("`;").or(CharMatcher.whitespace()))
              .splitToList(statement.text().substring("SET".length()));
      if (setting.size() == 2) {
        checkSetting(setting.get(0), () -> setting.get(1));
      }
    } else if (statement.is("DmlStatement|" + HARMLESS)) {
      List<SyntaxTree> writes = statement.find(ROW_WRITES);
      if (writes.isEmpty() && statement.is("DmlStatement")) {
        throw unknown("this kind of statement");
      }
      writes.forEach(this::checkRowWrite);
    } else if (statement.is(NAMESPACE_CHANGES)) {
      List<String> namespace =
          statement.find(NAMES).stream().findFirst().map(this::name).orElse(List.of());
      scope.require(holdsNamespace(namespace), "the namespace " + String.join(".", namespace));
      checkPlaces(statement);
    } else if (statement.is(TABLE_CHANGES)) {
      return checkTableChange(statement);
    } else {
      throw unknown("this kind of statement");
    }
    return NOTHING;
  }

  private static boolean isTemporary(SyntaxTree statement) {
    return statement.is(".*(View|Function)")
        && (statement.hasKeyword("TEMPORARY") || statement.hasKeyword("TEMP"));
  }

  private Runnable checkTemporary(SyntaxTree statement) {
    if (statement.is(".*Function")
        || (statement.is("CacheTable") && statement.find("Query").isEmpty())) {
      return NOTHING;
    }
    List<SyntaxTree> names = statement.find(NAMES);
    if (statement.hasKeyword("GLOBAL")) {
      return () -> otherViews.add("global_temp." + last(name(names.get(0))));
    }
    List<String> paths = places(statement);
    boolean inside =
        statement.is("CreateTempViewUsing")
            ? !paths.isEmpty() && paths.stream().allMatch(scope::holdsPath)
            : names.stream()
                .skip(1)
                .map(this::name)
                .allMatch(source -> !isTempView(source) && holdsTable(source));
    String view = last(name(names.get(0)));
    return () -> tempViews.put(view, inside);
  }

  private void checkRowWrite(SyntaxTree write) {
    if (write.is(".*Dir")) {
      write.children().stream()
          .filter(child -> child.is("StringLit"))
          .forEach(path -> requirePath(String.valueOf(value(path))));
    } else {
      requireWritable(name(write.find(NAMES).get(0)));
    }
    checkPlaces(write);
  }

  private Runnable checkTableChange(SyntaxTree statement) {
    List<SyntaxTree> names = statement.find(NAMES);
    List<String> table = name(names.get(0));
    if (statement.is("DropView") && otherViews.contains(String.join(".", table))) {
      return () -> otherViews.remove(String.join(".", table));
    } else if (isTempView(table) && statement.is("Drop(Table|View)")) {
      return () -> tempViews.remove(table.get(0));
    } else if (isTempView(table) && statement.is("RenameTable|AlterViewQuery")) {
      throw unknown("the change of a temp view");
    } else if (statement.is("(Create|Replace).*|.*Function|AlterIcebergTable")) {
      scope.require(holdsTable(table), String.join(".", table));
    } else {
      requireWritable(table);
    }
    // A new name without a namespace stays in the table's own.
    if (statement.is("RenameTable") && name(names.get(1)).size() > 1) {
      scope.require(holdsTable(name(names.get(1))), names.get(1).text());
    }
    checkPlaces(statement);
    return NOTHING;
  }

  private Runnable checkCall(SyntaxTree call) {
    List<String> procedure = name(call.find("FunctionName|" + NAMES).get(0));
    String name = last(procedure).toLowerCase(Locale.ROOT);
    if (name.equals("ancestors_of")) {
      return NOTHING;
    } else if (name.equals("create_changelog_view")) {
      String view = changelogView(call);
      return () -> otherViews.add(view);
    }
    List<String> parameters =
        name.matches(TABLE_PROCEDURES) ? List.of("table") : PROCEDURES.get(name);
    if (parameters == null) {
      throw unknown("the procedure " + name);
    }
    arguments(call.find("FunctionArgument"), parameters)
        .forEach((parameter, argument) -> checkArgument(procedure, parameter, argument));
    return NOTHING;
  }

  private void checkArgument(List<String> procedure, String parameter, SyntaxTree argument) {
    if (!parameter.endsWith("table")) {
      checkSetting(parameter, () -> value(argument));
      return;
    }
    String table = String.valueOf(value(argument));
    List<String> parts = name(table);
    // A short name means the current namespace only in the current catalog.
    boolean resolved =
        parts.size() > 1
            || (parameter.equals("table")
                && (procedure.size() < 3 || procedure.get(0).equals(current().get(0))));
    scope.require(resolved && holdsTable(parts), table);
  }

  private String changelogView(SyntaxTree call) {
    Map<String, SyntaxTree> given =
        arguments(call.find("FunctionArgument"), List.of("table", "changelog_view"));
    Function<String, Optional<String>> named =
        parameter ->
            Optional.ofNullable(given.get(parameter))
                .map(argument -> last(name(String.valueOf(value(argument)))));
    return named
        .apply("changelog_view")
        .orElseGet(() -> named.apply("table").orElse("") + "_changes");
  }

  private void checkPlaces(SyntaxTree statement) {
    places(statement).forEach(this::requirePath);
  }

  /** Each LOCATION, and each option or property that names a place, outside the query. */
  private List<String> places(SyntaxTree statement) {
    return statement.find("Query|LocationSpec|(Expression)?Property(WithKey.*)?").stream()
        .filter(
            node ->
                node.is("LocationSpec")
                    || (!node.is("Query")
                        && node.children().size() > 1
                        && isPlacingProperty(key(node.children().get(0)))))
        .map(node -> String.valueOf(value(node.lastChild())))
        .toList();
  }

  private String key(SyntaxTree key) {
    return key.text().matches("(?s)[rR]?['\"].*")
        ? String.valueOf(value(key))
        : String.join(".", name(key));
  }

  /** A short name that leads to nothing is left to Spark, which then says so. */
  private void requireWritable(List<String> table) {
    scope.require(
        isTempView(table)
            ? requireNonNull(tempViews.get(table.get(0)))
            : holdsTable(table) || isNothing(table),
        String.join(".", table));
  }

  private boolean isNothing(List<String> table) {
    try {
      return table.size() == 1
          && engine
              .apply("DESCRIBE TABLE " + Engine.SPARK.quoted(table.get(0)))
              .columns()
              .isEmpty();
    } catch (LakelabException error) {
      return error.failure().message().contains("TABLE_OR_VIEW_NOT_FOUND");
    }
  }

  private boolean isTempView(List<String> name) {
    return name.size() == 1 && tempViews.containsKey(name.get(0));
  }

  private boolean holdsTable(List<String> name) {
    if (name.stream().anyMatch(part -> part.contains("/"))) {
      return name.size() == 2 && scope.holdsPath(name.get(1));
    }
    return holdsNamespace(name.subList(0, name.size() - 1));
  }

  /** Whether a namespace, which may start with its catalog, is the scope's or lies within it. */
  private boolean holdsNamespace(List<String> name) {
    if (name.isEmpty()) {
      return scope.holdsNamespace(current().get(1));
    }
    int top = isCatalog(name.get(0)) ? 1 : 0;
    return name.size() > top
        && scope.holdsNamespace(name.get(top))
        && name.stream().noneMatch(part -> part.contains("/") || part.equals(".."));
  }

  private boolean isCatalog(String name) {
    String key = "spark.sql.catalog." + name;
    return settings.contains(key)
        || name.equalsIgnoreCase("spark_catalog")
        || !Objects.equals(
            engine.apply("SET " + Engine.SPARK.quoted(key)).first(1).get(0).get(1), "<undefined>");
  }

  /** The current catalog, and the top level of the current namespace. */
  private List<String> current() {
    List<@Nullable Object> row =
        engine.apply("SELECT current_catalog(), current_database()").first(1).get(0);
    return List.of(
        String.valueOf(row.get(0)), String.valueOf(row.get(1)).replaceFirst("\\..*", ""));
  }

  private List<String> name(String text) {
    return name(
        parse("REFRESH TABLE " + text)
            .filter(statement -> statement.is("RefreshTable"))
            .orElseThrow(() -> unknown("the name " + text))
            .lastChild());
  }

  private List<String> name(SyntaxTree node) {
    if (node.hasKeyword("IDENTIFIER") && node.hasKeyword("(")) {
      return name(String.valueOf(value(node.children().get(2))));
    } else if (node.rule().isEmpty()) {
      return node.text().equals(".") ? List.of() : List.of(unquoted(node.text()));
    }
    return node.children().stream().flatMap(child -> name(child).stream()).toList();
  }
}
