import { DefaultReporter } from 'vitest/node';

/**
 * Vitest counts the tests that --tagsFilter leaves out as skipped, which would hide the few that were skipped for a
 * reason. This is its default reporter, without the tests of the other command, and with the reason for each skip.
 */
export default class Reporter extends DefaultReporter {
  /** The files that have only tests of the other command. */
  leftOut = new Set();

  isOfOtherCommand(task) {
    if (task.type === 'suite') return task.tasks.length > 0 && task.tasks.every((each) => this.isOfOtherCommand(each));
    const isSlow = task.tags.includes('slow');
    return String(this.ctx.config.tagsFilter) === (isSlow ? 'not slow' : 'slow');
  }

  prune(suite) {
    suite.tasks = suite.tasks.filter((task) => !this.isOfOtherCommand(task));
    for (const task of suite.tasks) if (task.type === 'suite') this.prune(task);
  }

  onTestModuleCollected(module) {
    if (this.isOfOtherCommand(module.task)) this.leftOut.add(module.id);
    this.prune(module.task);
    super.onTestModuleCollected(module);
  }

  printTestModule(module) {
    if (this.leftOut.has(module.id)) return;
    super.printTestModule(module);
    for (const test of module.children.allTests('skipped')) {
      const { note } = test.result();
      if (note) this.log(`   skipped (${note}): ${test.name}`);
    }
  }

  onTestRunEnd(modules, ...rest) {
    const kept = modules.filter((module) => !this.leftOut.has(module.id));
    super.onTestRunEnd(kept, ...rest);
  }
}
