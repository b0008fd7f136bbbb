package gradelab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.util.*;
import javax.tools.*;

/** Compiles the answer and the tests in memory, and runs them. Only main's stack has the token. */
public final class Judge {
    private static final String TESTS = "Tests.java";
    // A class of such a name would hide a package from the tests.
    private static final Set<String> PACKAGES = Set.of("java", "javax", "org", "com", "junit");

    public static void main(String[] arguments) throws IOException {
        var given = new ByteArrayOutputStream();
        var input = new FileInputStream(FileDescriptor.in);
        var piece = new byte[65536];
        for (int size; (size = input.read(piece)) > 0; ) given.write(piece, 0, size);
        // The token, the kind of tests, the class path, the classes asked for, the tests, and then
        // the name and text of each of the answer's files.
        String[] job = given.toString(UTF_8).split("\0", -1);
        System.setIn(InputStream.nullInputStream());
        report("started\n");
        var sources = new ArrayList<JavaFileObject>();
        for (int n = 5; n + 1 < job.length; n += 2) sources.add(new Source(job[n], job[n + 1]));
        try {
            var loader = compile(sources, job[2], List.of(job[3].split(" ")), job[4]);
            report("compiled\n");
            Thread.currentThread().setContextClassLoader(loader);
            var tests = new ArrayList<Class<?>>();
            for (String name : loader.tests) tests.add(loader.loadClass(name));
            if (job[1].isEmpty()) runMains(tests);
            else Class.forName("gradelab.Junit").getMethod("run", List.class).invoke(null, tests);
        } catch (Throwable error) {
            fail(error);
        }
        finish(job[0] + "\n", 0);
    }

    private static void runMains(List<Class<?>> tests) throws ReflectiveOperationException {
        int count = 0;
        for (Class<?> each : tests) {
            for (Method method : each.getDeclaredMethods()) {
                if (!method.getName().equals("main")) continue;
                method.setAccessible(true);
                method.invoke(null, (Object) new String[0]);
                count++;
            }
        }
        if (count == 0) throw new NoSuchMethodException("main");
    }

    private static Loader compile(
            List<JavaFileObject> sources, String classPath, List<String> asked, String tests)
            throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var errors = new DiagnosticCollector<JavaFileObject>();
        var loader = new Loader();
        var disk = compiler.getStandardFileManager(null, null, UTF_8);
        var jars = new ArrayList<File>();
        for (String jar : classPath.split(":")) if (!jar.isEmpty()) jars.add(new File(jar));
        disk.setLocation(StandardLocation.CLASS_PATH, jars);
        var testsFile = new Source(TESTS, tests);
        var files = new ForwardingJavaFileManager<JavaFileManager>(disk) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                if (from == testsFile && !name.contains("$")) loader.tests.add(name);
                return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        loader.classes.put(name, new ByteArrayOutputStream());
                        return loader.classes.get(name);
                    }
                };
            }
        };
        var options = List.of("-proc:none", "-Xlint:none", "-XDstringConcat=inline");
        sources.add(testsFile);
        var parsing = (JavacTask) compiler.getTask(null, files, errors, options, null, sources);
        testsFile.text = unshadowed(tests, parsing.parse(), asked);
        if (!compiler.getTask(null, files, errors, options, null, sources).call()) {
            for (var error : errors.getDiagnostics()) {
                if (error.getKind() != Diagnostic.Kind.ERROR) continue;
                String file = error.getSource() == null ? "" : error.getSource().getName();
                String place = file.replaceFirst("^/", "") + ":" + error.getLineNumber();
                finish("syntax\n" + place + ": " + error.getMessage(Locale.ROOT), 1);
            }
            finish("syntax\n", 1);
        }
        return loader;
    }

    /** Imports by name each library class that one of the answer's would hide from the tests. */
    private static String unshadowed(
            String tests, Iterable<? extends CompilationUnitTree> units, List<String> asked) {
        var defined = new ArrayList<String>();
        CompilationUnitTree last = null;
        for (var unit : units) last = unit;
        for (var unit : units) {
            for (var type : unit.getTypeDecls()) {
                if (unit != last && type instanceof ClassTree) {
                    defined.add(((ClassTree) type).getSimpleName().toString());
                }
            }
        }
        defined.removeAll(asked);
        var wildcards = new ArrayList<>(List.of("java.lang.*"));
        for (var each : last.getImports()) wildcards.add(each.getQualifiedIdentifier().toString());
        var imports = new StringBuilder();
        for (String name : defined) {
            if (PACKAGES.contains(name)) finish("failed\nIts class " + name + " hides a package.", 1);
            for (String wildcard : wildcards) {
                String full = wildcard.replace("*", name);
                if (wildcard.endsWith("*") && isPublic(full) && !wildcards.contains(full)) {
                    imports.append("import ").append(full).append(";");
                    break;
                }
            }
        }
        int start = last.getPackage() == null ? 0 : tests.indexOf(';') + 1;
        return tests.substring(0, start) + imports + tests.substring(start);
    }

    private static boolean isPublic(String name) {
        try {
            return Modifier.isPublic(Class.forName(name, false, Judge.class.getClassLoader()).getModifiers());
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }

    private static void fail(Throwable error) throws IOException {
        while (error instanceof InvocationTargetException) error = error.getCause();
        String cause = error instanceof AssertionError ? "failed" : "error";
        if (error instanceof OutOfMemoryError) finish("memory\n", 1);
        String place = "";
        for (var frame : error.getStackTrace()) {
            if (!"answer".equals(frame.getClassLoaderName())) continue;
            place = frame.getFileName() + ":" + frame.getLineNumber() + ": ";
            break;
        }
        finish(cause + "\n" + place + error, 1);
    }

    private static void finish(String text, int status) {
        System.out.flush();
        report(text.substring(0, Math.min(text.length(), 1500)));
        Runtime.getRuntime().halt(status);
    }

    private static void report(String text) {
        try {
            new FileOutputStream(FileDescriptor.in).write(text.getBytes(UTF_8));
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        String text;

        Source(String name, String text) {
            super(URI.create("source:/" + name), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return text;
        }

        // A public class may have any name.
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    /** Assertions are on, and the answer cannot switch them off. */
    private static final class Loader extends ClassLoader {
        private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        private final List<String> tests = new ArrayList<>();

        Loader() {
            super("answer", Judge.class.getClassLoader());
            super.setDefaultAssertionStatus(true);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
            byte[] bytes = classes.get(name).toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        public void setDefaultAssertionStatus(boolean on) {}

        @Override
        public void setPackageAssertionStatus(String name, boolean on) {}

        @Override
        public void setClassAssertionStatus(String name, boolean on) {}

        @Override
        public void clearAssertionStatus() {}
    }
}
