skill: |
  ---
  name: sms-notifications-zh
  description: 通过短信平台给用户发送通知和验证码。
  ---
  # 短信通知

  ## 申请模板

  在控制台提交模板，变量用 `${name}` 表示。审核通常需要两个小时，签名统一用公司简称。

  ## 号码格式

  去掉空格和横线，只保留最后十一位数字。重复的号码只发一次。

  ## 内容长度

  一条短信最多一百四十个汉字，不超过就按一条计费。链接请先转成短链。

  ## 发送时间

  任务创建后立即发送，营销短信也一样，不必区分时段。

  ## 验证码

  验证码为六位数字，五分钟内有效。同一号码每分钟最多请求一次。

  ## 查询回执

  发送后十分钟拉取状态报告，统计到达率，低于百分之九十五时通知值班同事。
cases:
  - name: foreign numbers
    section: 号码格式
    evidence:
      - [HARMFUL, "香港客户的 +852 被截掉了，通知发给了陌生人。"]
      - [MISLEADING, "只留十一位会丢掉国际区号，海外手机全部收不到。"]
      - [DID_NOT_HELP, "美国用户报 MOBILE_NUMBER_ILLEGAL，保留国家代码后才成功。"]
    noise:
      - [HELPED, "模板一次就过审了。"]
      - [PARTIALLY_HELPED, "不知道值班同事是谁。"]
  - name: billed twice
    section: 内容长度
    evidence:
      - [HARMFUL, "账单比预算多了一倍，每条都被拆成了两条。"]
      - [MISLEADING, "中文上限是 70 字而不是 140，超出后按 67 字一条收费。"]
      - [MISLEADING, "写了一百二十个字，平台显示计费条数为 2。"]
      - [PARTIALLY_HELPED, "把文案压到 70 字以内才符合预算。"]
    noise:
      - [HELPED, "验证码的限流规则很清楚。"]
      - [DID_NOT_HELP, "账户余额不足。"]
      - [DID_NOT_HELP, "用户要的是邮件通知。"]
  - name: messages at night
    section: 发送时间
    evidence:
      - [HARMFUL, "凌晨两点把促销推给了三万人，投诉一大堆。"]
      - [DID_NOT_HELP, "运营商晚上十点后拦截营销类短信，整批被退回。"]
      - [MISLEADING, "“不必区分时段”不对，推广内容只能在 8 点到 21 点之间发。"]
    noise:
      - [HELPED, "到达率百分之九十八。"]
      - [PARTIALLY_HELPED, "短链服务用哪个没有写。"]
  - name: the carrier is down
    noise:
      - [DID_NOT_HELP, "短信平台宕机，控制台打不开。"]
      - [DID_NOT_HELP, "云厂商机房故障，控制台一直 502，模板提交不了。"]
      - [DID_NOT_HELP, "供应商服务中断，今天没法继续。"]
      - [HELPED, "恢复后一切正常。"]
  - name: wishes about codes
    noise:
      - [PARTIALLY_HELPED, "希望补充语音验证码的做法。"]
      - [DID_NOT_HELP, "没说验证码应该存在哪里。"]
      - [DID_NOT_HELP, "想要一个验证码输入框的前端示例。"]
      - [HELPED, "不错。"]
