package io.lakelab.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import io.cucumber.cucumberexpressions.Argument;
import io.cucumber.cucumberexpressions.Expression;
import io.cucumber.cucumberexpressions.ExpressionFactory;
import io.cucumber.cucumberexpressions.ParameterType;
import io.cucumber.cucumberexpressions.ParameterTypeRegistry;
import io.cucumber.cucumberexpressions.Transformer;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import io.lakelab.input.ClosestMatch;
import io.lakelab.lab.Lab;
import io.lakelab.steps.ChangeSteps;
import io.lakelab.steps.DataFrameSteps;
import io.lakelab.steps.ErrorSteps;
import io.lakelab.steps.HistorySteps;
import io.lakelab.steps.LayoutSteps;
import io.lakelab.steps.ParameterTypes;
import io.lakelab.steps.ResultSteps;
import io.lakelab.steps.RubricSteps;
import io.lakelab.steps.SessionSteps;
import io.lakelab.steps.SolutionSteps;
import io.lakelab.steps.SqlSteps;
import io.lakelab.steps.StorageSteps;
import io.lakelab.steps.TableSteps;
import io.lakelab.steps.UploadSteps;
import io.lakelab.steps.Usage;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that a lab may use, read from the step classes themselves. */
public final class Vocabulary {
  /** The kit's step classes, each under its heading in the manual. */
  static final Map<String, Class<?>> TOPICS =
      ImmutableMap.<String, Class<?>>builder()
          .put("Files in storage", StorageSteps.class)
          .put("Reading files and making tables", DataFrameSteps.class)
          .put("Statements", SqlSteps.class)
          .put("Results", ResultSteps.class)
          .put("Expected errors", ErrorSteps.class)
          .put("Tables", TableSteps.class)
          .put("Layout", LayoutSteps.class)
          .put("Changes", ChangeSteps.class)
          .put("History", HistorySteps.class)
          .put("Sessions and people", SessionSteps.class)
          .put("Against the solution", SolutionSteps.class)
          .put("Rubrics", RubricSteps.class)
          .put("A table against its upload", UploadSteps.class)
          .buildOrThrow();

  private final List<Class<?>> classes;
  private final List<Definition> definitions = new ArrayList<>();

  /** One step definition. A course's own may have no usage note. */
  public record Definition(
      String keyword, Expression expression, Method method, @Nullable Usage usage) {
    public String pattern() {
      return expression.getSource();
    }
  }

  /** A step's definition, with its arguments as they were written. */
  record Match(Definition definition, List<Argument<?>> arguments) {}

  private Vocabulary(List<Class<?>> classes) {
    this.classes = classes;
    ParameterTypeRegistry types = new ParameterTypeRegistry(Locale.ROOT);
    for (Method method : methods(classes)) {
      io.cucumber.java.ParameterType type =
          method.getAnnotation(io.cucumber.java.ParameterType.class);
      if (type != null) {
        types.defineParameterType(
            new ParameterType<>(
                type.name().isEmpty() ? method.getName() : type.name(),
                type.value(),
                String.class,
                (Transformer<String>) text -> text));
      }
    }
    ExpressionFactory expressions = new ExpressionFactory(types);
    for (Method method : methods(classes)) {
      for (Annotation annotation : method.getAnnotations()) {
        String keyword = annotation.annotationType().getSimpleName();
        Usage usage = method.getAnnotation(Usage.class);
        pattern(annotation)
            .map(expressions::createExpression)
            .ifPresent(step -> definitions.add(new Definition(keyword, step, method, usage)));
      }
    }
  }

  /** The kit's steps and the lab's own. */
  public static Vocabulary of(Lab lab) {

    return new Vocabulary(
        Streams.<Class<?>>concat(
                Stream.of(ParameterTypes.class), TOPICS.values().stream(), classesOf(lab))
            .toList());
  }

  /** The classes with a course's own steps. */
  public static Stream<Class<?>> classesOf(Lab lab) {
    return lab.stepClasses().stream().map(Vocabulary::load);
  }

  public List<Definition> definitions() {
    return definitions;
  }

  List<Class<?>> classes() {
    return classes;
  }

  List<Match> matches(String step) {
    List<Match> matches = new ArrayList<>();
    for (Definition definition : definitions) {
      definition
          .expression()
          .match(step)
          .ifPresent(found -> matches.add(new Match(definition, found)));
    }
    return matches;
  }

  /** The definition whose wording is most like the step's, whatever their arguments. */
  Definition nearest(String step) {
    Map<String, Definition> byWording = new LinkedHashMap<>();
    for (Definition definition : definitions) {
      String wording = definition.pattern().replaceAll("\\{(engine|maker|role|bucket)}", "Spark");
      byWording.put(wording.replaceAll("\\{\\w*}", "_").replaceAll("[()]|\\w+/", ""), definition);
    }
    String typed = step.replaceAll("\"[^\"]*\"|\\d+(\\.\\d+)?", "_").replace("Trino", "Spark");
    return requireNonNull(byWording.get(ClosestMatch.to(typed, byWording.keySet()).orElseThrow()));
  }

  /** Reflection gives methods in no fixed order. */
  private static List<Method> methods(List<Class<?>> classes) {
    return classes.stream()
        .flatMap(type -> Stream.of(type.getMethods()).sorted(Comparator.comparing(Method::getName)))
        .toList();
  }

  private static Optional<String> pattern(Annotation annotation) {
    if (annotation instanceof Given given) {
      return Optional.of(given.value());
    } else if (annotation instanceof When when) {
      return Optional.of(when.value());
    }
    return annotation instanceof Then then ? Optional.of(then.value()) : Optional.empty();
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("lab.yaml was validated with this class present", e);
    }
  }
}
