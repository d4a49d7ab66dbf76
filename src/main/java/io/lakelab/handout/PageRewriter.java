package io.lakelab.handout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.lakelab.input.TextFile;
import io.lakelab.page.ExpectedOutput;
import io.lakelab.page.Page;
import io.lakelab.report.Json;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Puts corrected outputs into a page, and changes no other byte. */
final class PageRewriter {
  private static final Pattern AFTER_LINE_END = Pattern.compile("(?<=\n)");

  private PageRewriter() {}

  static void apply(Page page, Map<ExpectedOutput, List<String>> corrections) {
    String text = page.text();
    // From the end, so that earlier places stay where they are.
    for (ExpectedOutput claim :
        corrections.keySet().stream()
            .sorted(
                Comparator.comparingInt(ExpectedOutput::line)
                    .thenComparingInt(one -> one.span() == null ? 0 : one.span().start())
                    .reversed())
            .toList()) {
      List<String> lines =
          requireNonNull(corrections.get(claim)).stream().map(Secrets::mask).toList();
      text =
          claim.span() == null
              ? inMarkdown(text, claim, lines)
              : inNotebook(text, claim.span(), lines);
    }
    try {
      String now = Files.readString(page.file());
      if (!now.endsWith(page.text()) || now.length() > page.text().length() + 1) {
        throw LakelabException.badInput(
            "%s was edited while it ran, so it has not been updated."
                .formatted(TextFile.show(page.file())));
      }
      Files.writeString(page.file(), now.substring(0, now.length() - page.text().length()) + text);
    } catch (IOException e) {
      throw LakelabException.badInput(
          "Cannot update %s: %s".formatted(TextFile.show(page.file()), e));
    }
  }

  /**
   * New lines get the indentation and line end of the first old one. Unchanged ones stay as they
   * are.
   */
  private static String inMarkdown(String text, ExpectedOutput claim, List<String> corrected) {
    List<String> lines = new ArrayList<>(List.of(AFTER_LINE_END.split(text)));
    List<String> old = lines.subList(claim.line() - 1, claim.line() - 1 + claim.lines().size());
    int model = Math.max(0, Iterables.indexOf(claim.lines(), line -> !line.isBlank()));
    String margin =
        old.get(model)
            .substring(0, Math.max(0, old.get(model).lastIndexOf(claim.lines().get(model))));
    String end = text.contains("\r\n") && !old.get(0).matches("(?s).*[^\r]\n") ? "\r\n" : "\n";
    String replacement =
        corrected.stream()
            .map(
                line ->
                    claim.lines().contains(line)
                            && old.get(claim.lines().indexOf(line)).endsWith("\n")
                        ? old.get(claim.lines().indexOf(line))
                        : margin + line + end)
            .collect(joining());
    boolean endsFile = !old.get(old.size() - 1).endsWith("\n");
    old.clear();
    old.add(endsFile ? replacement.substring(0, replacement.length() - end.length()) : replacement);
    return String.join("", lines);
  }

  /** One stream of text, laid out as Jupyter would save it. */
  private static String inNotebook(String text, ExpectedOutput.Span span, List<String> corrected) {
    String before = text.substring(text.lastIndexOf('\n', span.start()) + 1, span.start());
    String end =
        (text.contains("\r\n") ? "\r\n" : "\n")
            + before.substring(0, before.length() - before.stripLeading().length());
    String lines =
        corrected.stream()
            .map(line -> "   " + Json.MAPPER.getNodeFactory().textNode(line + "\n"))
            .collect(joining("," + end));
    return text.substring(0, span.start())
        + String.join(
            end,
            "[",
            " {",
            "  \"name\": \"stdout\",",
            "  \"output_type\": \"stream\",",
            "  \"text\": [",
            lines,
            "  ]",
            " }",
            "]")
        + text.substring(span.end());
  }
}
