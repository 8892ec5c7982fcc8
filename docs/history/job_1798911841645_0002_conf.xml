<?xml version="1.0" encoding="UTF-8"?>
<configuration>
<property><name>dfs.blocksize</name><value>33554432</value><final>false</final><source>hdfs-site.xml</source><source>job.xml</source></property>
<property><name>dfs.replication</name><value>3</value><final>false</final><source>hdfs-default.xml</source><source>job.xml</source></property>
<property><name>mapreduce.input.fileinputformat.inputdir</name><value>hdfs://master:8020/input</value><final>false</final><source>programmatically</source><source>job.xml</source></property>
<property><name>mapreduce.job.reduce.slowstart.completedmaps</name><value>0.5</value><final>false</final><source>hdfs-site.xml</source><source>job.xml</source></property>
<property><name>mapreduce.map.memory.mb</name><value>-1</value><final>false</final><source>mapred-default.xml</source><source>job.xml</source></property>
<property><name>mapreduce.map.speculative</name><value>false</value><final>false</final><source>programmatically</source><source>job.xml</source></property>
<property><name>mapreduce.output.fileoutputformat.outputdir</name><value>hdfs://master:8020/output/iteration-2</value><final>false</final><source>programmatically</source><source>job.xml</source></property>
<property><name>mapreduce.reduce.memory.mb</name><value>-1</value><final>false</final><source>mapred-default.xml</source><source>job.xml</source></property>
<property><name>mapreduce.reduce.shuffle.parallelcopies</name><value>5</value><final>false</final><source>mapred-default.xml</source><source>job.xml</source></property>
<property><name>mapreduce.reduce.speculative</name><value>false</value><final>false</final><source>programmatically</source><source>job.xml</source></property>
<property><name>yarn.app.mapreduce.am.resource.mb</name><value>1024</value><final>false</final><source>hdfs-site.xml</source><source>job.xml</source></property>
<property><name>yarn.nodemanager.resource.memory-mb</name><value>2048</value><final>false</final><source>hdfs-site.xml</source><source>job.xml</source></property>
<property><name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name><value>1000</value><final>false</final><source>yarn-default.xml</source><source>job.xml</source></property>
<property><name>yarn.resourcemanager.scheduler.class</name><value>org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler</value><final>false</final><source>hdfs-site.xml</source><source>job.xml</source></property>
<property><name>yarn.scheduler.minimum-allocation-mb</name><value>1024</value><final>false</final><source>yarn-default.xml</source><source>job.xml</source></property>
</configuration>
