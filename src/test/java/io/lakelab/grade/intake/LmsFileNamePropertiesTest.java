package io.lakelab.grade.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.grade.model.Student;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

@Tag("quick")
class LmsFileNamePropertiesTest {
  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of("kim", "de", "josé", "o'neil", "李", "=1+1", "<b>")
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(parts -> String.join("_", parts));
  }

  @Provide
  Arbitrary<String> files() {
    return Arbitraries.of("App", "_1", "_22_", "LATE", " (1)", "-")
        .list()
        .ofMaxSize(4)
        .map(parts -> "a" + String.join("", parts) + ".py");
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "_", "/", "1", "LATE", "anon", "assignsubmission_file", "..", "\n", "é", "\\", ":")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "406")
  void whatAnLmsWritesIsReadBack(
      @ForAll("names") String name,
      @ForAll @IntRange(min = 1) int id,
      @ForAll boolean late,
      @ForAll("files") String file) {
    assertThat(LmsFileName.parse(name + (late ? "_LATE_" : "_") + id + "_77_" + file))
        .contains(new LmsFileName(new Student(name, List.of("" + id), late), file));
    assertThat(LmsFileName.parse(name + "_" + id + "_assignsubmission_file/" + file))
        .contains(new LmsFileName(new Student(name, List.of("" + id), false), file));
  }

  @Property(seed = "406", tries = 5000)
  void noNameLeadsOutOfTheFeedbackFolder(@ForAll("noise") String path) {
    String name = LmsFileName.parse(path).map(owner -> owner.student().name()).orElse(path + "x");
    assertThat(Student.named(name).fileName()).matches("[^./\\\\:\n][^/\\\\:\n]*");
  }
}
