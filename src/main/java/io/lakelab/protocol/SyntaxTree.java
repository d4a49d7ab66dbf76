package io.lakelab.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/**
 * A statement as an engine's own grammar reads it. An expression is not taken apart.
 *
 * @param rule the grammar's name for the node, such as {@code DropTable}, or empty for a token
 * @param text as it was written
 */
public record SyntaxTree(String rule, String text, List<SyntaxTree> children)
    implements Serializable {
  public static final String EXPRESSION = "Expression";

  /** What one of the grammar's rules reads from the text, or nothing on a syntax error. */
  public static <P extends Parser> Optional<SyntaxTree> parse(
      String sql, Function<CharStream, P> grammar, Function<P, ParseTree> rule) {
    int[] written = sql.codePoints().toArray();
    // The lexers know their keywords in capitals only.
    String capitals =
        new String(sql.codePoints().map(Character::toUpperCase).toArray(), 0, written.length);
    // As in the engines, the quick prediction comes first and the full one only if that fails.
    for (PredictionMode mode : List.of(PredictionMode.SLL, PredictionMode.LL)) {
      P parser = grammar.apply(CharStreams.fromString(capitals));
      parser.removeErrorListeners();
      parser.setErrorHandler(new BailErrorStrategy());
      parser.getInterpreter().setPredictionMode(mode);
      try {
        return Optional.of(of(rule.apply(parser), written));
      } catch (ParseCancellationException syntaxError) {
        // The next mode may read it.
      }
    }
    return Optional.empty();
  }

  public boolean is(String rules) {
    return rule.matches(rules);
  }

  /** Whether this keyword stands in the node itself, and not in one below it. */
  public boolean hasKeyword(String keyword) {
    return children.stream()
        .anyMatch(child -> child.rule.isEmpty() && child.text.equalsIgnoreCase(keyword));
  }

  /** The outermost nodes whose rule matches, from left to right. This one may be it. */
  public List<SyntaxTree> find(String rules) {
    return is(rules)
        ? List.of(this)
        : children.stream().flatMap(child -> child.find(rules).stream()).toList();
  }

  public SyntaxTree lastChild() {
    return children.get(children.size() - 1);
  }

  private static SyntaxTree of(ParseTree node, int[] written) {
    if (node instanceof TerminalNode terminal) {
      return new SyntaxTree(
          "", text(terminal.getSymbol(), terminal.getSymbol(), written), List.of());
    }
    ParserRuleContext context = (ParserRuleContext) node;
    String rule = node.getClass().getSimpleName().replaceFirst("Context$", "");
    return new SyntaxTree(
        rule,
        node.getChildCount() == 0 ? "" : text(context.getStart(), context.getStop(), written),
        IntStream.range(0, rule.equals(EXPRESSION) ? 0 : node.getChildCount())
            .mapToObj(i -> of(node.getChild(i), written))
            .toList());
  }

  private static String text(Token first, Token last, int[] written) {
    return new String(
        written,
        first.getStartIndex(),
        Math.max(0, last.getStopIndex() + 1 - first.getStartIndex()));
  }
}
