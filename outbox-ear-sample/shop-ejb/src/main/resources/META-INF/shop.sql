create table if not exists purchase (id varchar(36) primary key, shopper varchar(36) not null, customer varchar(80) not null, product varchar(20) not null, quantity int not null, total decimal(12, 2) not null, placedAt bigint not null, receiptSent boolean not null)
create table if not exists account (product varchar(20) primary key, bags bigint not null, revenue decimal(16, 2) not null)
