package io.lakelab.engine.trino;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.lakelab.guard.StatementGuard;
import io.lakelab.guard.WriteScope;
import io.lakelab.protocol.SyntaxTree;
import io.lakelab.table.Rows;
import io.trino.grammar.sql.SqlBaseLexer;
import io.trino.grammar.sql.SqlBaseParser;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;

/** The guard of a connection to Trino. */
final class TrinoGuard extends StatementGuard {
  /** These read, or change the session alone. */
  private static final String HARMLESS =
      "StatementDefault|Use|Explain|(Show|Describe|Reset).*|Set(Session.*|TimeZone|Path|Role)"
          + "|StartTransaction|Commit|Rollback|Deallocate";

  private static final String TABLE_CHANGES =
      "InsertInto|Update|Delete|Merge|Analyze|TableExecute|.*Branch|Deny|.*Privileges|SetAuthorization"
          + "|(Create|Drop|Rename|Set|Add|Comment|Truncate|Refresh).*(Table|View|Column|Function|Default|Constraint).*";

  /** The connector's procedures, each with its parameters up to the last that names a place. */
  private static final Map<String, List<String>> PROCEDURES =
      Map.of(
          "register_table", List.of("schema_name", "table_name", "table_location"),
          "unregister_table", List.of("schema_name"),
          "rollback_to_snapshot", List.of("schema_name"),
          "migrate", List.of("schema_name"),
          "flush_metadata_cache", List.of());

  /** The same for ALTER TABLE ... EXECUTE. */
  private static final Map<String, List<String>> TABLE_PROCEDURES =
      Map.of(
          "optimize", List.of(),
          "optimize_manifests", List.of(),
          "expire_snapshots", List.of(),
          "remove_orphan_files", List.of(),
          "drop_extended_stats", List.of(),
          "rollback_to_snapshot", List.of(),
          "add_files", List.of("location"),
          "add_files_from_table", List.of("schema_name"));

  private final Supplier<String> currentSchema;

  /** A prepared statement's names are resolved when it is executed. */
  private final Map<String, SyntaxTree> prepared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** A guard for a connection whose current schema is empty while it has none. */
  TrinoGuard(WriteScope scope, Supplier<String> currentSchema, Function<String, Rows> engine) {
    super(scope, engine);
    this.currentSchema = currentSchema;
  }

  @Override
  protected Optional<SyntaxTree> parse(String sql) {
    Optional<SyntaxTree> statement =
        SyntaxTree.parse(sql, TrinoGuard::parser, SqlBaseParser::singleStatement)
            .map(whole -> whole.children().get(0));
    if (statement.isEmpty()) {
      // Trino parses it without running it, and words the syntax error itself.
      Rows unused = engine.apply("PREPARE lakelab FROM " + sql);
    }
    return statement;
  }

  @Override
  protected Runnable check(SyntaxTree statement) {
    if (statement.is("ExplainAnalyze")) {
      return check(statement.lastChild());
    } else if (statement.is("Prepare")) {
      return () ->
          prepared.put(unquoted(statement.children().get(1).text()), statement.lastChild());
    } else if (statement.is("Execute")) {
      SyntaxTree known = prepared.get(unquoted(statement.children().get(1).text()));
      if (known == null) {
        throw unknown("a statement that was not prepared here");
      }
      return check(known);
    } else if (statement.is("ExecuteImmediate")) {
      return check(String.valueOf(value(statement.children().get(2))));
    } else if (statement.is("Call")) {
      checkCall(statement, last(names(statement).get(0)), PROCEDURES);
    } else if (!statement.is(HARMLESS)) {
      checkChange(statement);
    }
    return NOTHING;
  }

  private void checkChange(SyntaxTree statement) {
    List<List<String>> names = names(statement);
    if (statement.is("(Create|Drop|Rename)Schema")
        || statement.find("(Owned)?EntityKind").stream()
            .anyMatch(kind -> kind.hasKeyword("SCHEMA"))) {
      scope.requireNamespace(last(names.get(0)));
      if (statement.is("RenameSchema")) {
        scope.requireNamespace(unquoted(statement.lastChild().text()));
      }
    } else if (statement.is(TABLE_CHANGES) && !names.isEmpty()) {
      List<String> first = names.get(0);
      requireTable(statement.is("CommentColumn") ? first.subList(0, first.size() - 1) : first);
      if (statement.is(".*Function") && first.size() == 1) {
        throw unknown("a function's name without a schema");
      }
      // The properties that are copied include the other table's location.
      statement.find("LikeClause").stream()
          .filter(like -> like.hasKeyword("INCLUDING"))
          .forEach(like -> requireTable(names(like).get(0)));
      // A short new name stays in the table's schema or, in some releases, goes to the current one.
      if (statement.is("Rename(Table|.*View)")
          && (names.get(1).size() > 1 || !currentSchema.get().isEmpty())) {
        requireTable(names.get(1));
      }
    } else {
      throw unknown("this kind of statement");
    }
    if (statement.is("TableExecute")) {
      checkCall(statement, unquoted(statement.children().get(4).text()), TABLE_PROCEDURES);
    }
    for (SyntaxTree node : statement.find("RootQuery.*|Query|Property")) {
      if (node.is("Property") && !node.lastChild().is("DefaultPropertyValue")) {
        checkSetting(unquoted(node.children().get(0).text()), () -> value(node.lastChild()));
      }
    }
  }

  private void checkCall(SyntaxTree call, String procedure, Map<String, List<String>> known) {
    List<String> parameters = known.get(procedure.toLowerCase(Locale.ROOT));
    if (parameters == null) {
      throw unknown("the procedure " + procedure);
    }
    arguments(call.children().stream().filter(child -> child.is(".*Argument")).toList(), parameters)
        // Only rollback_to_snapshot calls its first parameter "schema".
        .forEach(
            (parameter, argument) ->
                checkSetting(
                    parameter.equals("schema") ? "schema_name" : parameter, () -> value(argument)));
  }

  private void requireTable(List<String> name) {
    scope.require(
        scope.holdsNamespace(name.size() > 1 ? name.get(name.size() - 2) : currentSchema.get())
            && name.stream().noneMatch(part -> part.contains("/")),
        String.join(".", name));
  }

  private static List<List<String>> names(SyntaxTree statement) {
    return statement.find("QualifiedName").stream()
        .map(
            name ->
                name.children().stream()
                    .filter(part -> !part.rule().isEmpty())
                    .map(part -> unquoted(part.text()))
                    .toList())
        .toList();
  }

  private static SqlBaseParser parser(CharStream text) {
    SqlBaseLexer lexer = new SqlBaseLexer(text);
    lexer.removeErrorListeners();
    return new SqlBaseParser(new CommonTokenStream(lexer));
  }
}
