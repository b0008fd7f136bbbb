package gradelab;

import java.util.List;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.*;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs JUnit 4 and 5 tests. One that is skipped or aborted fails. */
public final class Junit {
    public static void run(List<Class<?>> tests) throws Throwable {
        var request = LauncherDiscoveryRequestBuilder.request();
        for (Class<?> each : tests) request.selectors(DiscoverySelectors.selectClass(each));
        var listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request.build(), listener);
        var summary = listener.getSummary();
        for (var failure : summary.getFailures()) throw failure.getException();
        long found = summary.getTestsFoundCount();
        boolean whole = summary.getContainersSucceededCount() == summary.getContainersFoundCount();
        if (found == 0 || summary.getTestsSucceededCount() < found || !whole) {
            throw new AssertionError("A test was skipped, or none was found.");
        }
    }
}
