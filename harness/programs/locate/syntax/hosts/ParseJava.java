package sharkcheck;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import javax.lang.model.type.TypeMirror;
import javax.tools.*;

/** Writes the syntax tree of a Java program, as tree.h describes. Usage: ParseJava FILE TREE */
public final class ParseJava extends TreePathScanner<Void, Integer> {
  private final StringBuilder lines = new StringBuilder();
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final int[] byteOffsets;

  private ParseJava(Trees trees, CompilationUnitTree unit, String source) {
    this.trees = trees;
    this.unit = unit;
    byteOffsets = new int[source.length() + 1];
    for (int at = 0; at < source.length(); at++) {
      char code = source.charAt(at);
      int bytes = code < 0x80 ? 1 : code < 0x800 || Character.isSurrogate(code) ? 2 : 3;
      byteOffsets[at + 1] = byteOffsets[at] + bytes;
    }
  }

  private static String kindOf(Tree tree) {
    if (tree instanceof BinaryTree) return "binary";
    if (tree instanceof UnaryTree) return "unary";
    if (tree instanceof CompoundAssignmentTree) return "assign";
    if (tree instanceof ClassTree) return "record";
    switch (tree.getKind()) {
      case METHOD: case LAMBDA_EXPRESSION: return "function";
      case FOR_LOOP: case ENHANCED_FOR_LOOP: case WHILE_LOOP: case DO_WHILE_LOOP: return "loop";
      case METHOD_INVOCATION: case NEW_CLASS: return "call";
      case NEW_ARRAY: return ((NewArrayTree) tree).getInitializers() == null ? "other" : "list";
      case BLOCK: return "block";
      case VARIABLE: return "variable";
      case EXPRESSION_STATEMENT: return "statement";
      case IF: return "if";
      case BREAK: return "break";
      case CONTINUE: return "continue";
      case RETURN: return "return";
      case ASSIGNMENT: return "assign";
      case CONDITIONAL_EXPRESSION: return "choice";
      case PARENTHESIZED: return "group";
      case INT_LITERAL: return "number";
      case BOOLEAN_LITERAL: return "boolean";
      case IDENTIFIER: return "name";
      case MEMBER_SELECT: return "member";
      case ARRAY_ACCESS: return "index";
      default: return "other";
    }
  }

  private static String nameOf(Tree tree) {
    if (tree instanceof IdentifierTree) return tree.toString();
    if (tree instanceof MemberSelectTree) return ((MemberSelectTree) tree).getIdentifier().toString();
    if (tree instanceof VariableTree) return ((VariableTree) tree).getName().toString();
    if (tree instanceof MethodTree) return ((MethodTree) tree).getName().toString();
    return tree instanceof ClassTree ? ((ClassTree) tree).getSimpleName().toString() : "";
  }

  /** Whether `path` ends at the `(-1, 0)` of an enum's `UP(-1, 0)`, which is no expression. */
  private static boolean makesConstant(TreePath path) {
    return path.getLeaf() instanceof NewClassTree
        && path.getParentPath().getParentPath().getLeaf().getKind() == Tree.Kind.ENUM;
  }

  private static String roleOf(Tree tree, Tree parent) {
    String around = kindOf(parent);
    if (around.equals("variable")) return "value";
    if (around.equals("function")) return tree instanceof BlockTree ? "body" : "";
    if (!around.equals("if") && !around.equals("loop")) return "";
    if (tree instanceof ExpressionTree) return parent instanceof EnhancedForLoopTree ? "value" : "test";
    if (parent instanceof ForLoopTree && tree != ((ForLoopTree) parent).getStatement()) return "header";
    return tree instanceof VariableTree ? "header" : "body";
  }

  /** Whether `tree` spells a type or modifiers, which no edit touches. */
  private static boolean isDecoration(Tree tree, Tree parent) {
    if (parent instanceof VariableTree) return tree != ((VariableTree) parent).getInitializer();
    if (parent instanceof MethodTree) return !(tree instanceof StatementTree);
    if (parent instanceof NewArrayTree) return tree == ((NewArrayTree) parent).getType();
    if (parent instanceof CompilationUnitTree) return !(tree instanceof ClassTree);
    return tree instanceof ModifiersTree;
  }

  @Override
  public Void scan(Tree tree, Integer depth) {
    if (tree == null) return null;
    Tree parent = getCurrentPath().getLeaf();
    int begin = (int) trees.getSourcePositions().getStartPosition(unit, tree);
    int end = (int) trees.getSourcePositions().getEndPosition(unit, tree);
    if (tree instanceof ClassTree && end < 0) {  // Java 25 puts a file without a class in one.
      begin = 0;
      end = byteOffsets.length - 1;
    }
    if (begin < 0 || end < begin || isDecoration(tree, parent)) return null;
    String role = roleOf(tree, parent);
    TreePath path = new TreePath(getCurrentPath(), tree);
    if (makesConstant(path)) role = "";
    if (makesConstant(getCurrentPath())) {
      if (tree == ((NewClassTree) parent).getIdentifier()) return null;
      role = "value";
    }
    if (role.equals("test") && !(parent instanceof ForLoopTree)) {
      // These parentheses are the statement's own.
      tree = ((ParenthesizedTree) tree).getExpression();
      begin = (int) trees.getSourcePositions().getStartPosition(unit, tree);
      end = (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }
    lines.append(String.join("\t", depth.toString(), kindOf(tree), role, "" + byteOffsets[begin],
        "" + byteOffsets[end], nameOf(tree), typeOf(path))).append('\n');
    return super.scan(tree, depth + 1);
  }

  private String typeOf(TreePath path) {
    if (path.getLeaf() instanceof MethodTree) {
      Tree result = ((MethodTree) path.getLeaf()).getReturnType();
      return result == null ? "" : result.toString();
    }
    TypeMirror type = trees.getTypeMirror(path);
    return type == null ? "" : type.toString();
  }

  public static void main(String[] arguments) throws Exception {
    byte[] bytes = Files.readAllBytes(Paths.get(arguments[0]));
    String source = new String(bytes, StandardCharsets.UTF_8);
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:///Main.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreErrors) {
            return source;
          }

          @Override
          public boolean isNameCompatible(String name, Kind wanted) {
            return !name.endsWith("-info");
          }
        };
    JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null,
        new DiagnosticCollector<>(), Arrays.asList("-proc:none"), null, Arrays.asList(file));
    CompilationUnitTree unit = task.parse().iterator().next();
    task.analyze();
    ParseJava printer = new ParseJava(Trees.instance(task), unit, source);
    printer.scan(new TreePath(unit), 1);
    String tree = "0\tblock\t\t0\t" + bytes.length + "\t\t\n" + printer.lines;
    Files.write(Paths.get(arguments[1]), tree.getBytes(StandardCharsets.UTF_8));
  }
}
