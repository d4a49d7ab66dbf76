package io.lakelab.worker;

import io.lakelab.protocol.SyntaxTree;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;

/** The grammar of the Spark, or of the Spark Connect client, that this process runs. */
final class SparkGrammar {
  private SparkGrammar() {}

  /**
   * Iceberg adds CALL to Spark 3.5, and more endings to ALTER TABLE. Spark's own rules still read
   * the call, and the name of the table, which is all that those endings can change.
   */
  static Optional<SyntaxTree> parse(String sql) {
    return SyntaxTree.parse(sql, SparkGrammar::parser, SqlBaseParser::singleStatement)
        .map(whole -> whole.children().get(0))
        .or(
            () ->
                after(sql, List.of("CALL"), SqlBaseParser::primaryExpression)
                    .map(call -> new SyntaxTree("Call", sql, call.children())))
        .or(
            () ->
                after(sql, List.of("ALTER", "TABLE"), SqlBaseParser::identifierReference)
                    .map(table -> new SyntaxTree("AlterIcebergTable", sql, List.of(table))));
  }

  private static Optional<SyntaxTree> after(
      String sql, List<String> keywords, Function<SqlBaseParser, ParseTree> rule) {
    return SyntaxTree.parse(
        sql,
        SparkGrammar::parser,
        parser -> {
          for (String keyword : keywords) {
            if (!parser.getCurrentToken().getText().equals(keyword)) {
              throw new ParseCancellationException();
            }
            parser.getTokenStream().consume();
          }
          return rule.apply(parser);
        });
  }

  private static SqlBaseParser parser(CharStream text) {
    SqlBaseLexer lexer = new SqlBaseLexer(text);
    lexer.removeErrorListeners();
    return new SqlBaseParser(new CommonTokenStream(lexer));
  }
}
