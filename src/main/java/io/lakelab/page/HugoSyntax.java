package io.lakelab.page;

import java.util.regex.Pattern;

/** Turns Hugo's own syntax into Markdown, line for line. */
final class HugoSyntax {
  static final String TAB = "<!-- hugo tab -->";
  static final String TABS_END = "<!-- hugo tabs end -->";

  private static final Pattern FRONT_MATTER =
      Pattern.compile(
          "\\A(---|\\+\\+\\+) *\n(?=[\\w#]).*?\n\\1 *$", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern SHORTCODE =
      Pattern.compile("(?m)^([ \t]*)\\{\\{[<%] *(/?[\\w-]+) *\"?([\\w-]*).*[>%]}} *$");

  private HugoSyntax() {}

  static String asMarkdown(String page) {
    String body =
        FRONT_MATTER.matcher(page).replaceFirst(matter -> matter.group().replaceAll("[^\n]", ""));
    return SHORTCODE
        .matcher(body)
        .replaceAll(
            code ->
                code.group(1)
                    + switch (code.group(2)) {
                      case "highlight" -> "```" + code.group(3);
                      case "/highlight" -> "```";
                      case "tab", "tabcontent" -> TAB;
                      case "/tabs", "/tabpane", "/codetabs" -> TABS_END;
                      default -> "";
                    });
  }
}
