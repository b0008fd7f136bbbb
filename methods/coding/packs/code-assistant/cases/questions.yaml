- key: QA-01
  title: {zh: 相等与同一, en: Equality and identity}
  scenario: questions
  language: text
  prompt: Python 里 is 和 == 有什么区别？什么时候应该使用 is？
  reference: == 比较两个对象的值是否相等，可以由 __eq__ 定义；is 判断它们是不是同一个对象。is 应当用于 None 这类单例，不要用来比较数字或字符串，因为它们是否被复用取决于解释器的实现。

- key: QA-02
  title: {zh: 筛选的时机, en: When rows are filtered}
  scenario: questions
  language: text
  prompt: 请解释 SQL 中 WHERE 和 HAVING 的区别，并各举一个例子。
  reference: WHERE 在分组之前筛选行，不能使用聚合函数，例如 WHERE state = 'paid'。HAVING 在分组之后筛选组，可以使用聚合函数，例如 GROUP BY customer HAVING SUM(amount) > 1000。

- key: QA-03
  title: {zh: 事件循环, en: The event loop}
  scenario: questions
  language: text
  prompt: |
    下面的 JavaScript 按什么顺序输出？请说明原因。

    ```js
    setTimeout(() => console.log('A'));
    Promise.resolve().then(() => console.log('B'));
    console.log('C');
    ```
  reference: 顺序是 C、B、A。同步代码先执行，输出 C；随后清空微任务队列，Promise 的回调输出 B；定时器回调属于之后的宏任务，最后输出 A。

- key: QA-04
  title: {zh: 幂等, en: Idempotence}
  scenario: questions
  language: text
  prompt: What does it mean for an HTTP method to be idempotent? Which of GET, POST, PUT and DELETE are?
  reference: Sending the request several times has the same intended effect on the server as sending it once, so it is safe to retry; the responses may differ. GET, PUT and DELETE are idempotent. POST is not.

- key: QA-05
  title: {zh: 撤销已推送的提交, en: Undoing a pushed commit}
  scenario: questions
  language: text
  prompt: 一个错误的提交已经推送到大家共用的分支，应该怎么撤销？为什么？
  reference: 使用 git revert <提交> 生成一个反向提交，再正常推送。它不改写历史，其他人照常拉取即可。git reset 加强制推送会改写共用的历史，可能丢掉别人的提交。

- key: QA-06
  title: {zh: 联合索引, en: A composite index}
  scenario: questions
  language: text
  prompt: 表上有 B 树联合索引 (site, day)。只按 day 查询时为什么通常用不上它？应该怎么办？
  reference: 索引先按 site 排序，site 相同时才按 day 排序，所以同一个 day 的记录分散在整个索引里，无法直接定位（最左前缀原则）。可以另建以 day 开头的索引，或在查询中同时给出 site。

- key: QA-07
  title: {zh: 代码检视, en: Reviewing code}
  scenario: questions
  language: text
  prompt: |
    请检查这段 Python 代码有什么问题，并说明怎么修改。

    ```python
    for item in items:
        if item.expired:
            items.remove(item)
    ```
  reference: 遍历列表的同时删除元素，后面的元素会前移，紧跟在被删元素之后的那一个会被跳过；而且每次 remove 都要线性查找。应改为 items[:] = [item for item in items if not item.expired]。

- key: QA-08
  title: {zh: 不存在的功能, en: A feature that does not exist}
  scenario: questions
  language: text
  prompt: How do I use the built-in method list.flatten() in Python 3?
  reference: Python's list has no flatten() method. For one level of nesting, use list(itertools.chain.from_iterable(rows)) or [x for row in rows for x in row]. Deeper nesting needs recursion.
