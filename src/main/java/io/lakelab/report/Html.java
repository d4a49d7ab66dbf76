package io.lakelab.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Multimaps;
import com.google.common.io.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.lakelab.result.Check;
import io.lakelab.result.Results;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/** Renders the templates, which escape all data for the place where it lands. */
public final class Html {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  private static final CharMatcher NOT_IN_XML =
      CharMatcher.inRange('\0', '\u001f')
          .and(CharMatcher.noneOf("\t\n\r"))
          .or(CharMatcher.inRange('\uFFFE', '\uFFFF'));

  private Html() {}

  public static String page(String template, Map<String, Object> parameters) {
    StringOutput page = new StringOutput();
    TEMPLATES.render(template + ".jte", parameters, page);
    return page.toString();
  }

  /** Results in the form that CI servers read. */
  static String junitXml(Results results) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        + NOT_IN_XML.replaceFrom(page("junit", Map.of("results", results)), '?');
  }

  /** A style sheet or script of the kit's own, to be put inside the page. */
  public static String asset(String name) {
    return Uncheck.apply(Resources::toString, Resources.getResource(Html.class, name), UTF_8);
  }

  public static String time(long millis) {
    return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }

  /** The CSS class of an enum constant. */
  public static String style(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The checks under their groups, in order, each with its position in the whole list. */
  public static Map<String, List<Integer>> groups(List<Check> checks) {
    List<Integer> positions = IntStream.range(0, checks.size()).boxed().toList();
    return Multimaps.asMap(Multimaps.index(positions, i -> checks.get(i).group()));
  }
}
