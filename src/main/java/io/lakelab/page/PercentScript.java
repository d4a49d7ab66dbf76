package io.lakelab.page;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A script whose cells start with {@code # %%}, as Jupytext, VS Code and Spyder write them. */
final class PercentScript {
  private static final Pattern MARKER = Pattern.compile("(?m)^# ?%%+(?: .*)?$");
  private static final Pattern PROSE = Pattern.compile("\\[(markdown|md|raw)]");
  private static final Pattern LANGUAGE = Pattern.compile("\\blanguage=\"(\\w+)\"");
  private static final Pattern ARGUMENTS = Pattern.compile("\\bmagic_args=\"([^\"]*)\"");
  private static final Pattern MAGIC =
      Pattern.compile("(\\s*)# ?((?:\\w+ *= *)?(?:%{1,2}[A-Za-z]|![A-Za-z./{$]).*)");
  private static final Pattern NOT_PYTHON = Pattern.compile("# ?%%(?!time|capture)[A-Za-z].*");

  private PercentScript() {}

  static boolean isOne(String text) {
    return MARKER.matcher(text).find();
  }

  static List<Cell> cells(String text, String file) {
    List<String> lines = Splitter.on('\n').splitToList(text);
    List<String> outline = PythonText.outline(text);
    int[] starts =
        IntStream.rangeClosed(0, lines.size())
            .filter(
                i ->
                    i == 0
                        || i == lines.size()
                        || (outline.get(i).equals("#")
                            && MARKER.matcher(lines.get(i)).matches()
                            && !PythonText.continuesAt(outline, i)))
            .toArray();
    return IntStream.range(1, starts.length)
        .mapToObj(
            i ->
                Cell.notebook(
                    code(
                        lines.subList(starts[i - 1], starts[i]),
                        outline.subList(starts[i - 1], starts[i])),
                    file,
                    starts[i - 1] + 1))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * A cell as its notebook has it, with the marker's line kept so that the others stay in place.
   */
  private static String code(List<String> lines, List<String> outline) {
    String marker = MARKER.matcher(lines.get(0)).matches() ? lines.get(0) : "";
    boolean onlyComments = outline.stream().allMatch(line -> line.matches("\\s*#?"));
    // Code below a marker of prose runs when the file is run as a script.
    if (PROSE.matcher(marker).find()
        && outline.stream().allMatch(line -> line.matches("\\s*#?|r?\"+"))) {
      return "";
    }
    List<String> body = lines.subList(marker.isEmpty() ? 0 : 1, lines.size());
    Matcher language = LANGUAGE.matcher(marker);
    Matcher arguments = ARGUMENTS.matcher(marker);
    String first =
        language.find()
            ? "%%" + language.group(1) + (arguments.find() ? " " + arguments.group(1) : "")
            : "";
    boolean allCommented =
        onlyComments
            && (!first.isEmpty()
                || body.stream()
                    .filter(line -> !line.isBlank())
                    .limit(1)
                    .anyMatch(NOT_PYTHON.asMatchPredicate()));
    List<String> code = new ArrayList<>(marker.isEmpty() ? List.of() : List.of(first));
    boolean continued = false;
    for (int i = code.size(); i < lines.size(); i++) {
      Matcher magic = MAGIC.matcher(lines.get(i));
      boolean isMagic =
          !PROSE.matcher(marker).find() && outline.get(i).strip().equals("#") && magic.matches();
      code.add(
          allCommented || continued
              ? PythonText.uncommented(lines.get(i))
              : isMagic ? magic.group(1) + magic.group(2) : lines.get(i));
      continued = (isMagic || continued) && lines.get(i).endsWith("\\");
    }
    return String.join("\n", code);
  }
}
