- key: JN-01
  title: {zh: 完整的状态转移表, en: A whole table of transitions}
  scenario: flow
  language: json
  prompt: '请假单的状态有 draft、pending、approved、rejected、cancelled。draft 经 submit 到 pending；pending 经 approve 到 approved，经 reject 到 rejected；rejected 可再次 submit。除 approved 和 cancelled 外，任何状态都可经 cancel 到 cancelled。只返回 JSON：{状态: {事件: 新状态}}，五个状态都要列出。'
  reference: |
    {
      "draft": {"submit": "pending", "cancel": "cancelled"},
      "pending": {"approve": "approved", "reject": "rejected", "cancel": "cancelled"},
      "rejected": {"submit": "pending", "cancel": "cancelled"},
      "approved": {},
      "cancelled": {}
    }
  json_schema: |
    {"const": {"draft": {"submit": "pending", "cancel": "cancelled"}, "pending": {"approve": "approved", "reject": "rejected", "cancel": "cancelled"}, "rejected": {"submit": "pending", "cancel": "cancelled"}, "approved": {}, "cancelled": {}}}

- key: JN-02
  title: {zh: 写出 JSON Patch, en: Writing a JSON Patch}
  scenario: data
  language: json
  prompt: 'For the document {"routes": {"/api": {"hosts": ["a", "b", "c", "d"]}}}, write a JSON Patch (RFC 6902) of two remove operations: the first removes "b", and the second "d". Return only JSON.'
  reference: |
    [
      {"op": "remove", "path": "/routes/~1api/hosts/1"},
      {"op": "remove", "path": "/routes/~1api/hosts/2"}
    ]
  json_schema: |
    {"const": [{"op": "remove", "path": "/routes/~1api/hosts/1"}, {"op": "remove", "path": "/routes/~1api/hosts/2"}]}

- key: JN-03
  title: {zh: 换算成 UTC 的定时任务, en: A schedule in UTC}
  scenario: flow
  language: json
  prompt: '任务应在北京时间（UTC+8）每周一和周四的 06:30 运行，而调度器使用 UTC。只返回 JSON：{"minute": 整数, "hour": 整数, "weekdays": 升序的整数数组}，星期日为 0。'
  reference: |
    {"minute": 30, "hour": 22, "weekdays": [0, 3]}
  json_schema: |
    {"const": {"minute": 30, "hour": 22, "weekdays": [0, 3]}}
