skill: |
  ---
  name: spark-job-tuning-zh
  description: 在公司 YARN 集群上提交并调优 Spark 离线作业。
  ---
  # Spark 离线作业调优

  ## 先看现状

  调参之前先打开 Spark UI，找出耗时最长的 Stage，并记录以下信息：

  - 输入数据量和 Shuffle 读写量
  - Task 耗时的中位数与最大值
  - 是否有磁盘溢写，GC 时间占比多少

  每次只改一个参数，用同一天的数据对比，否则无法判断是哪项改动起了作用。

  ## 提交作业

  生产作业一律使用 cluster 模式，作业名以团队缩写开头，方便值班同事查找：

  ```bash
  spark-submit --master yarn-cluster \
    --queue etl --name dw_orders_daily job.py
  ```

  集群版本为 Spark 3.5。临时分析请提交到 adhoc 队列，不要占用夜间批处理的资源。

  ## 内存配置

  每个 Executor 配 4 核、12 GB 堆内存，并开启动态资源分配，上限设为 100 个。容器因超出物理内存被 YARN 杀掉时，把 `spark.executor.memoryOverhead` 调小到 384m，给堆留出更多空间。Driver 一般 4 GB 就够，不要对大表调用 `collect()`。

  ## 关联与倾斜

  先过滤、再关联，只选需要的列。保持自适应执行开启。少数 Task 明显偏慢时，统计关联键的分布，空值单独处理，热点键加随机前缀打散。为了减少 Shuffle，所有作业都把 `spark.sql.autoBroadcastJoinThreshold` 设为 `8g`。

  ## 写出结果

  结果表统一用 Parquet 格式，按日期分区。重跑某一天时直接覆盖即可，其他日期不受影响，无需额外配置：

  ```python
  df.write.mode("overwrite").partitionBy("dt").parquet(path)
  ```

  单个文件以 128 MB 到 512 MB 为宜，小文件过多时先重新分区再写出。

  ## 上线验证

  对比调优前后的行数、金额合计和运行时长，把结果附在变更单里。上线后连续观察三天，如果耗时反而增加，就恢复原来的参数，并在变更单中说明原因。
cases:
  - name: "过时的 master 写法"
    section: "提交作业"
    evidence:
      - [DID_NOT_HELP, "照抄命令直接报错：Master must either be yarn or start with spark, mesos, k8s, or local"]
      - [MISLEADING, "yarn-cluster 是老写法，3.x 已经不认了，要写 --master yarn --deploy-mode cluster。"]
      - [DID_NOT_HELP, "作业根本没到 YARN，客户端解析参数时就退出了，连 application id 都没有。"]
      - [PARTIALLY_HELPED, "队列和命名规范有用，不过启动命令得自己把部署模式拆成单独的参数才能跑。"]
    noise:
      - [HELPED, "一次只改一个参数，这个习惯很好。"]
      - [DID_NOT_HELP, "没用"]
  - name: "堆外内存方向反了"
    section: "内存配置"
    evidence:
      - [HARMFUL, "按说明把 overhead 降到 384m，原来偶尔挂，现在每个 Executor 几分钟就被杀，日报延迟了三小时。"]
      - [MISLEADING, "方向写反了。超物理内存应该加大 memoryOverhead，我调到 3g 就稳定了。"]
      - [DID_NOT_HELP, "Container killed by YARN for exceeding physical memory limits，改完以后反而更频繁。"]
    noise:
      - [HELPED, "看 Task 耗时分布很快定位到了慢的 Stage。"]
      - [PARTIALLY_HELPED, "希望补充流式作业的内容。"]
      - [DID_NOT_HELP, "Kerberos 票据过期，耽误了一会儿。"]
      - [HELPED, "不错"]
  - name: "广播阈值过大"
    section: "关联与倾斜"
    evidence:
      - [HARMFUL, "原本正常的作业加上 8g 阈值后 Driver 直接 OOM。"]
      - [DID_NOT_HELP, "Not enough memory to build and broadcast the table to all worker nodes"]
      - [MISLEADING, "执行计划里一张 5 GB 的明细表被广播了。这个值不该作为所有作业的默认值，改成 100m 后正常。"]
      - [PARTIALLY_HELPED, "热点键加盐有效，但最后那条广播设置导致超时，去掉才跑通。"]
      - [DID_NOT_HELP, "照着优化 join 之后，卡在 BroadcastExchange 十几分钟然后失败。"]
    noise:
      - [HELPED, "验证清单可以直接贴进变更单。"]
      - [PARTIALLY_HELPED, "adhoc 队列排队比较久。"]
      - [DID_NOT_HELP, "不行"]
  - name: "覆盖了整张表"
    section: "写出结果"
    evidence:
      - [HARMFUL, "只想重跑 12 月 28 日，结果目录下其他分区全没了，正在从快照恢复。"]
      - [MISLEADING, "“其他日期不受影响”不成立，默认是 static 模式，必须设置 partitionOverwriteMode=dynamic。"]
      - [HARMFUL, "补数之后下游报表只剩一天的数据，两年历史被清空。"]
      - [DID_NOT_HELP, "在测试路径先试了一下，写第二天时第一天的目录就被删了，没敢上生产。"]
    noise:
      - [HELPED, "文件大小的建议很实用。"]
      - [HELPED, "耗时从 50 分钟降到 18 分钟。"]
  - name: "集群故障"
    noise:
      - [DID_NOT_HELP, "NameNode 处于安全模式，所有作业都写不了。"]
      - [DID_NOT_HELP, "今天机房网络割接，连不上集群。"]
      - [DID_NOT_HELP, "HDFS 故障，平台组还在处理，没法验证。"]
      - [PARTIALLY_HELPED, "方案写好了，等集群恢复再跑。"]
      - [HELPED, "恢复后按步骤找到了瓶颈。"]
  - name: "用错场景"
    noise:
      - [DID_NOT_HELP, "用户问的是 Flink 反压，这个技能不相关。"]
      - [DID_NOT_HELP, "任务是优化一条 MySQL 慢查询，加载错了。"]
      - [DID_NOT_HELP, "要做的是表格里的 sparkline 迷你图，跟 Spark 没关系。"]
      - [PARTIALLY_HELPED, "实际是单机 pandas 脚本，只借用了先过滤再关联的思路。"]
      - [HELPED, "排查思路清楚。"]
