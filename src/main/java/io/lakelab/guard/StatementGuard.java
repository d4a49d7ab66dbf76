package io.lakelab.guard;

import io.lakelab.protocol.SyntaxTree;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.table.Rows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks at each statement of one session before it is sent, and refuses it unless all that it can
 * write is inside the scope. A kind of statement or a procedure that is not known here is refused.
 */
public abstract class StatementGuard {
  /** What to do after a statement that changes nothing of which a guard keeps track. */
  protected static final Runnable NOTHING = () -> {};

  private static final Pattern SELECT = Pattern.compile("(?i)\\s*SELECT\\s");
  private static final Pattern PLAIN_TEXT = Pattern.compile("'([^'\\\\]*)'");
  private static final Pattern PLACE =
      Pattern.compile(
          "(?i)(.*[._-])?(paths?|location|warehouse|dir|directory|url|uri|metadata_file)");
  private static final Pattern PLACING_PROPERTY =
      Pattern.compile(
          "(?i)(?!.*\\.column\\.)(.*\\.)?(paths?|location|warehouse|dir|directory|url|uri)");
  private static final Pattern NAMESPACE = Pattern.compile("(?i)schema_name|storage_schema");
  private static final Pattern PROPERTIES = Pattern.compile("(?i)(extra_)?properties");

  protected final WriteScope scope;
  protected final Function<String, Rows> engine;

  protected StatementGuard(WriteScope scope, Function<String, Rows> engine) {
    this.scope = scope;
    this.engine = engine;
  }

  /** Sends a statement, unless it is refused. */
  public final <T> T run(String sql, Supplier<T> sending) {
    Runnable afterwards = check(sql);
    T answer = sending.get();
    afterwards.run();
    return answer;
  }

  /** Throws a refusal, or returns what must be run once the statement has succeeded. */
  protected final Runnable check(String sql) {
    return SELECT.matcher(sql).lookingAt()
        ? NOTHING
        : check(parse(sql).orElseThrow(() -> scope.refusal("a statement that it cannot read")));
  }

  /** Throws the engine's own error for a statement that the engine cannot read either. */
  protected abstract Optional<SyntaxTree> parse(String sql);

  protected abstract Runnable check(SyntaxTree statement);

  protected final LakelabException unknown(String kind) {
    return scope.refusal("%s, since it cannot tell what that writes to".formatted(kind));
  }

  /** Whether a table's property or option says where files go, as write.data.path does. */
  protected static boolean isPlacingProperty(String key) {
    return PLACING_PROPERTY.matcher(key).matches();
  }

  protected final void checkProperty(String key, String value) {
    if (isPlacingProperty(key)) {
      requirePath(value);
    }
  }

  protected final void requirePath(String url) {
    scope.require(scope.holdsPath(url), url);
  }

  /** A property of a table, or an argument of a procedure, may say where files or tables go. */
  protected final void checkSetting(String key, Supplier<@Nullable Object> value) {
    if (PLACE.matcher(key).matches()) {
      Optional.ofNullable(value.get()).ifPresent(url -> requirePath(url.toString()));
    } else if (NAMESPACE.matcher(key).matches()) {
      scope.requireNamespace(String.valueOf(value.get()));
    } else if (PROPERTIES.matcher(key).matches() && value.get() instanceof Map<?, ?> properties) {
      properties.forEach(
          (name, setting) -> checkProperty(String.valueOf(name), String.valueOf(setting)));
    }
  }

  /**
   * The arguments of a call by name, in lower case.
   *
   * @param parameters the names of the first few, for those that are given by position
   */
  protected static Map<String, SyntaxTree> arguments(
      List<SyntaxTree> given, List<String> parameters) {
    Map<String, SyntaxTree> arguments = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i++) {
      Optional<SyntaxTree> named = given.get(i).find("NamedArgument.*").stream().findFirst();
      if (named.isPresent()) {
        arguments.put(
            unquoted(named.get().children().get(0).text()).toLowerCase(Locale.ROOT),
            named.get().lastChild());
      } else if (i < parameters.size()) {
        arguments.put(parameters.get(i), given.get(i));
      }
    }
    return arguments;
  }

  /** The value of a constant expression, as the engine works it out. */
  protected final @Nullable Object value(SyntaxTree expression) {
    Matcher plain = PLAIN_TEXT.matcher(expression.text());
    try {
      return plain.matches()
          ? plain.group(1)
          : engine.apply("SELECT " + expression.text()).first(1).get(0).get(0);
    } catch (LakelabException notConstant) {
      throw notConstant.failure().exit() == Exit.UNREACHABLE
          ? notConstant
          : unknown(expression.text());
    }
  }

  protected static String last(List<String> name) {
    return name.get(name.size() - 1);
  }

  protected static String unquoted(String identifier) {
    String quote = identifier.substring(0, 1);
    return quote.matches("[`\"]")
        ? identifier.substring(1, identifier.length() - 1).replace(quote + quote, quote)
        : identifier;
  }
}
