- id: order
  title: {en: Commission a test, zh: 提交委托}
  pages: [home, commissions, commission-new, commission-resubmit]
  steps:
    - en: Choose [New commission](commission-new), then the standard.
      zh: 点击[New commission](commission-new)，选择检测依据的标准。
    - en: Describe the product, choose any target level, accept the decision rule, and [Submit].
      zh: 填写产品信息，选择目标等级（如有），确认判定规则后[Submit]。
    - en: If the lab returns it, read the reason and choose [Amend and submit again]. Once it is accepted, send the lab your sample.
      zh: 委托被退回的，查看原因后[Amend and submit again]。受理后请将样品送至实验室。
- id: follow
  title: {en: Follow the test, zh: 查看进度和结果}
  pages: [commission, grade, requirement, analysis, analysis-cases, analysis-case, comments]
  steps:
    - en: The top of the commission shows its stage, and whether anything waits for you.
      zh: 委托页顶部显示所处阶段，以及是否有待贵单位处理的事项。
    - en: "Under the tab of results, [Grade] gives the provisional result. Under [Analysis], each failed case says which check failed."
      zh: "“结果”页签的[Grade]显示暂定结果；在[Analysis]中可查看各条不通过用例的原因。"
    - en: Write to the lab under [Comments]. To dispute a verdict before issue, open its requirement under [Grade].
      zh: 可通过[Comments]联系实验室。对判定有异议的，应在报告签发前从[Grade]打开相应要求并提出。
- id: self-service
  title: {en: Test your own cases every day, zh: 自助检测}
  pages: [self-service, own-run, endpoint]
  steps:
    - en: Ask the lab to switch self-service on and to allow your endpoint's host. Its results never count towards a certificate.
      zh: 请实验室开通自助检测，并允许访问被测接口所在的主机。自助检测的结果不作为发证依据。
    - en: Under [Self-service](self-service), choose [New case set] and import your cases.
      zh: 在[Self-service](self-service)中点击[New case set]，导入本单位的用例。
    - en: Choose to run a test on the set, enter your endpoint's address and key, and start. Each build is compared with the one before.
      zh: 对该用例集发起检测，填写被测接口的地址和密钥后开始。每个软件版本均与上一版本比较。
- id: documents
  title: {en: Get the report and certificate, zh: 领取报告和证书}
  pages: [report, retest-new]
  steps:
    - en: After issue, choose [Download the documents]. The report and any certificate come in Chinese and English.
      zh: 报告签发后，点击[Download the documents]。报告和证书（如有）均提供中、英文版本。
    - en: For a new software version, choose [Ask for a retest] under [Report].
      zh: 软件版本更新后，可在[Report]中[Ask for a retest]。
