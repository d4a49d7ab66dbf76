package io.lakelab.grade;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Everyone who has been graded into a folder for one lab, whichever run their work came with. */
final class ClassList {
  private final State state;
  private final List<Mark> published;
  private final Map<String, Mark> members = new TreeMap<>();

  /**
   * Each student has a file of their own, and marks.json stands in for a damaged published.json.
   */
  ClassList(State state, Path marksFile) {
    this.state = state;
    this.published = state.published().or(() -> State.marksIn(marksFile)).orElse(List.of());

    Optional<List<Path>> files = state.memberFiles();
    Supplier<Map<Path, Mark>> spare = Suppliers.memoize(this::withoutMemberFiles);
    files.orElseGet(() -> List.copyOf(spare.get().keySet())).stream()
        .flatMap(
            file ->
                State.member(file).or(() -> Optional.ofNullable(spare.get().get(file))).stream())
        .forEach(mark -> members.put(mark.student().name(), mark));
    if (files.isEmpty()) {
      members.values().forEach(state::enrol);
    }
  }

  /** The marks of the last finished run, overrides included. */
  List<Mark> published() {
    return published;
  }

  /** Before any override, and without regard to a gradebook. */
  List<Mark> marks() {
    return List.copyOf(members.values());
  }

  /** The class's name for a student: the one that they have, and never another's. */
  Student identify(Student student) {
    for (Mark mark : members.values()) {
      Student known = mark.student();
      if (!isAbsent(mark)
          && sharesId(known, student)
          && bareName(known).equalsIgnoreCase(bareName(student))) {
        return student.renamed(known.name());
      }
    }
    return members.values().stream()
        .filter(mark -> !isAbsent(mark) && mark.student().name().equalsIgnoreCase(student.name()))
        .map(Mark::student)
        .findFirst()
        .map(
            known ->
                student.ids().isEmpty() || known.ids().isEmpty()
                    ? new Student(
                        known.name(),
                        student.ids().isEmpty() ? known.ids() : student.ids(),
                        student.late())
                    : student.renamed("%s (%s)".formatted(student.name(), student.ids().get(0))))
        .orElse(student);
  }

  void enrol(Mark mark) {
    dismiss(known -> isAbsent(known) && sharesId(known.student(), mark.student()));
    if (!mark.equals(members.put(mark.student().name(), mark))) {
      state.enrol(mark);
    }
  }

  void dismiss(Predicate<Mark> test) {
    for (Mark mark : marks().stream().filter(test).toList()) {
      members.remove(mark.student().name());
      state.dismiss(mark.student());
    }
  }

  /** Whether the student is known only from a gradebook. */
  static boolean isAbsent(Mark mark) {
    return mark.standing() == Standing.MISSING && mark.submissionHash().isEmpty();
  }

  /** The class as the other files tell it. A scored mark is from before any override. */
  private Map<Path, Mark> withoutMemberFiles() {
    Map<Path, Mark> marks = new HashMap<>();
    state.allScored().stream()
        .filter(mark -> !mark.student().equals(SubmittedCode.SOLUTION))
        .forEach(mark -> marks.put(state.memberFile(mark.student()), mark));
    published.forEach(
        mark ->
            marks.merge(
                state.memberFile(mark.student()),
                mark,
                (scored, shown) ->
                    scored.submissionHash().equals(shown.submissionHash())
                            && (!shown.override().isEmpty() || shown.standing() == Standing.UNKNOWN)
                        ? scored
                        : shown));
    return marks;
  }

  private static boolean sharesId(Student one, Student other) {
    return !Collections.disjoint(one.ids(), other.ids());
  }

  private static String bareName(Student student) {
    return student.name().replace(" (%s)".formatted(student.ids().get(0)), "");
  }
}
